// One view can be many moves ahead of the last. This works out the moments in between.
//
// A frame has a view's shape, with nothing legal in it. While a finished trick lies on the table,
// `taker` is the seat that won it.

const playsOf = (view) => [...view.tricks.flatMap((trick) => trick.plays), ...view.trick];

const hasSpoken = (view, seat) => view.bids[seat] !== null || view.announcements[seat] !== null;

const passive = (view) => ({ ...view, legal: [], why_not: {}, deadline: null, prompt: "", taker: null });

/** The hand in `goal` as it stood after `count` cards. A last card that ends a trick stays out. */
function rewind(goal, count, { collected = false } = {}) {
  const plays = playsOf(goal);
  const later = plays.slice(count);
  const unplayed = (seat) => later.filter((play) => play.seat === seat).map((play) => play.card);
  const size = goal.order.length;
  const onTable = !collected && count > 0 && count % size === 0;
  const done = Math.floor(count / size) - (onTable ? 1 : 0);
  const tricks = goal.tricks.slice(0, done);
  const next = onTable ? null : (later[0]?.seat ?? goal.playing ?? goal.turn);
  return {
    ...passive(goal),
    phase: "play",
    turn: next,
    playing: next,
    taker: onTable ? goal.tricks[done].winner : null,
    tricks,
    trick: plays.slice(done * size, count),
    tricks_won: goal.tricks_won.map((_, seat) => tricks.filter((trick) => trick.winner === seat).length),
    spades_broken:
      goal.spades_broken && plays.slice(0, count).some((play) => goal.ranks.S.includes(play.card)),
    hand: goal.hand && [...goal.hand, ...unplayed(goal.seat)],
    cards_left: goal.cards_left.map((left, seat) => left + unplayed(seat).length),
    exposed: count
      ? goal.exposed.map(({ seat, cards }) => ({ seat, cards: [...cards, ...unplayed(seat)] }))
      : [],
  };
}

/** The hand on show, played out to its last card, with the score not yet added. */
function playedOut(shown, previous) {
  const contracts = previous.summary.map((side) => side.contract);
  return {
    ...passive(shown),
    contracts,
    total_bid: contracts.reduce((sum, contract) => sum + (contract ?? 0), 0),
    order: previous.order,
    bids: previous.bids,
    tricks: previous.tricks,
    trick: [],
    turn: null,
    playing: null,
    spades_broken: true,
    hand: shown.hand && [],
    cards_left: shown.cards_left.map(() => 0),
    exposed: shown.exposed.map(({ seat }) => ({ seat, cards: [] })),
  };
}

function freshlyDealt(goal) {
  const blank = (list) => list.map(() => null);
  return {
    ...rewind(goal, 0),
    phase: goal.phase === "play" ? "bid" : goal.phase,
    turn: null,
    playing: null,
    bids: blank(goal.bids),
    announcements: blank(goal.announcements),
    contracts: blank(goal.contracts),
    total_bid: 0,
    calls: [],
  };
}

function nextBid(shown, goal) {
  const first = shown.order.includes(shown.turn)
    ? shown.order.indexOf(shown.turn)
    : shown.order.indexOf(shown.dealer) + 1;
  const [seat, following] = [...shown.order.slice(first), ...shown.order.slice(0, first)].filter(
    (each) => hasSpoken(goal, each) && !hasSpoken(shown, each),
  );
  if (seat === undefined) return null;
  const reveal = (field) => shown[field].map((value, each) => (each === seat ? goal[field][seat] : value));
  const frame = { ...passive(shown), turn: following ?? null, bids: reveal("bids"), announcements: reveal("announcements") };
  return { kind: "bid", seat, frame };
}

function nextInHand(shown, goal) {
  const count = playsOf(shown).length;
  if (shown.taker != null) {
    return { kind: "collect", seat: shown.taker, frame: rewind(goal, count, { collected: true }) };
  }
  const play = playsOf(goal)[count];
  return nextBid(shown, goal) ?? (play && { kind: "play", ...play, frame: rewind(goal, count + 1) });
}

/**
 * The next thing to show on the way from `shown` to `target`, as {kind, frame, seat, card}.
 * The kinds are deal, bid, play, collect, summary and, last of all, arrive.
 */
export function nextStep(shown, target) {
  const arrive = { kind: "arrive", frame: target };
  if (target.phase === "waiting" || shown.phase === "over") return arrive;
  const over = target.phase === "over";
  const sameHand = shown.hand_number === target.hand_number;

  if (shown.phase !== "waiting" && !shown.scored && target.previous?.number === shown.hand_number) {
    const step = nextInHand(shown, playedOut(shown, target.previous));
    if (step) return step;
    const { scores, display_scores, history, previous } = target;
    return { kind: "summary", frame: { ...passive(shown), scores, display_scores, history, previous, scored: true } };
  }
  if (over) return arrive;
  if (shown.phase === "waiting" || !sameHand || shown.redeals !== target.redeals) {
    return { kind: "deal", frame: freshlyDealt(target) };
  }
  return nextInHand(shown, target) ?? arrive;
}

/** How many cards are still to be shown before `target` is reached. */
export function cardsBehind(shown, target) {
  if (shown.phase === "waiting" || target.phase === "waiting") return 0;
  const finishing = target.previous?.number === shown.hand_number;
  const total = finishing ? playsOf({ ...target.previous, trick: [] }) : playsOf(target);
  return total.length - playsOf(shown).length;
}
