// The games on a scorecard as data: reading one hand, changing one, and merging two phones' changes.

const NEW_GAME = { hands: [], bids: null, time_up: null };

const sorted = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

export const same = (a, b) => JSON.stringify(a ?? null, sorted) === JSON.stringify(b ?? null, sorted);

export const copy = (value) => JSON.parse(JSON.stringify(value));

export const gameAt = (games, index) => games[index] ?? NEW_GAME;

export const isPlayed = (hand) => "tricks" in hand[0];

/** A game's hands, and then the one that is bid but not played. */
export const rowsOf = (game) => (game.bids ? [...game.hands, game.bids] : [...game.hands]);

function gameOf(rows, time_up) {
  return { hands: rows.filter(isPlayed), bids: rows.find((row) => !isPlayed(row)) ?? null, time_up };
}

function trimmed(games) {
  while (games.length && same(games.at(-1), NEW_GAME)) games.pop();
  return games;
}

function withGame(games, index, game) {
  const length = Math.max(games.length, index + 1);
  return trimmed(Array.from({ length }, (_, at) => (at === index ? game : gameAt(games, at))));
}

/** With a hand written, or with no `lines` rubbed out. */
export function withHand(games, index, hand, lines) {
  const game = gameAt(games, index);
  const rows = rowsOf(game);
  rows.splice(hand, 1, ...(lines ? [lines] : []));
  return withGame(games, index, gameOf(rows, game.time_up));
}

export const withTimeUp = (games, index, time_up) => withGame(games, index, { ...gameAt(games, index), time_up });

/** With a game cut short after so many `hands`. The rest are rubbed out, or begin the next game. */
export function withGameEnded(games, { game: index, hands }, carryOver) {
  const game = gameAt(games, index);
  const rows = rowsOf(game);
  const timeUpLater = game.time_up > hands;
  const cut = withGame(games, index, gameOf(rows.slice(0, hands), timeUpLater ? null : game.time_up));
  return carryOver ? withGame(cut, index + 1, gameOf(rows.slice(hands), timeUpLater ? game.time_up - hands : null)) : cut;
}

const CLASH = Symbol("clash");

function either(base, mine, theirs) {
  if (same(mine, base) || same(mine, theirs)) return theirs;
  return same(theirs, base) ? mine : CLASH;
}

// Item by item, so that the desk's penalty and the table's books for one hand both stand.
function mergeHand(base, mine, theirs) {
  const whole = either(base, mine, theirs);
  if (whole !== CLASH || !mine || !theirs) return whole;
  const lines = mine.map((line, side) =>
    Object.keys({ ...line, ...theirs[side] })
      .map((key) => [key, either(base?.[side][key], line[key], theirs[side][key])])
      .filter(([, value]) => value !== undefined),
  );
  return lines.flat().some(([, value]) => value === CLASH) ? CLASH : lines.map(Object.fromEntries);
}

function mergeGame(versions, keepMine) {
  const [base, mine, theirs] = versions.map(rowsOf);
  const kept = keepMine ? mine : theirs;
  const numbers = [...Array(Math.max(mine.length, theirs.length)).keys()];
  const merged = numbers.map((hand) => mergeHand(base[hand], mine[hand], theirs[hand]));
  let clashing = numbers.filter((hand) => merged[hand] === CLASH);
  let rows = merged.map((row, hand) => (row === CLASH ? kept[hand] : row));
  // One phone rubbed out a hand that the other has gone on from.
  if (rows.some((row, hand) => row && hand && !(rows[hand - 1] && isPlayed(rows[hand - 1])))) {
    clashing = numbers.filter((hand) => !same(mine[hand], theirs[hand]));
    rows = kept;
  }
  const clashes = clashing.map((hand) => ({ hand, mine: mine[hand], theirs: theirs[hand] }));
  const times = versions.map((game) => game.time_up);
  let time = either(...times);
  if (time === CLASH) {
    clashes.push({ times: times.slice(1) });
    time = times[keepMine ? 1 : 2];
  }
  return { game: gameOf(rows.filter(Boolean), time), clashes };
}

/** Both phones' changes to `base`, and the places where they differ. */
export function merge(base, mine, theirs, keepMine) {
  const merged = Array.from({ length: Math.max(mine.length, theirs.length) }, (_, index) =>
    mergeGame([base, mine, theirs].map((games) => gameAt(games, index)), keepMine),
  );
  return {
    games: trimmed(merged.map(({ game }) => game)),
    clashes: merged.flatMap(({ clashes }, game) => clashes.map((clash) => ({ ...clash, game }))),
  };
}
