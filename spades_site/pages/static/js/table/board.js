// The table while a game is on: draws each step, and turns the player's choices into actions.

import { showClocks } from "./clock.js";
import { remark, say, showPrompt } from "./commentary.js";
import { Controls } from "./controls.js";
import { isDialogOpen } from "./dialogs.js";
import { byId, format } from "./dom.js";
import { Hand } from "./hand.js";
import { showNotes } from "./notes.js";
import { options } from "./options.js";
import { showScoreboard } from "./scoreboard.js";
import { showSeats } from "./seats.js";
import { showTrick } from "./trick.js";
import { seatName } from "./words.js";

const ONLY_CARD_MS = 700;

// A turn is the same turn as long as it asks the same thing, whatever else moves `seq` on.
const turnOf = (view) =>
  view.legal.length ? JSON.stringify([view.hand_number, view.redeals, view.hand, view.drawn, view.legal]) : null;

export class Board {
  #turn = null;
  #onlyCard;
  #usesKeyboard = false;

  constructor(send) {
    this.send = send;
    this.controls = new Controls(send);
    const listener = {
      onPlay: (card) => send(this.view.legal.find((action) => action.card === card)),
      onChoose: (cards) => this.controls.setChosenCards(cards),
      onRemark: remark,
    };
    this.hand = new Hand(byId("hand"), listener);
    this.dummy = new Hand(byId("dummy-hand"), listener);
    addEventListener("keydown", () => (this.#usesKeyboard = true));
    addEventListener("pointerdown", () => (this.#usesKeyboard = false));
  }

  show(step) {
    const view = (this.view = step.frame);
    const turn = turnOf(view);
    const origin = step.kind === "play" ? this.#originOf(step) : null;
    showScoreboard(view);
    showNotes(view);
    showSeats(view);
    showClocks();
    this.controls.show(view, turn);
    this.#showHands(view, turn);
    showTrick(step, origin);
    showPrompt(view, this.controls.isOpen);
    if (step.kind === "deal") this.hand.deal(byId("trick").getBoundingClientRect());
    if (turn && turn !== this.#turn) this.#beginTurn(view);
    this.#turn = turn;
    this.#playOnlyCard(view);
  }

  #originOf({ seat, card, frame }) {
    if (seat === frame.seat) return this.hand.boxOf(card);
    return frame.exposed.some((hand) => hand.seat === seat) ? this.dummy.boxOf(card) : null;
  }

  #showHands(view, id) {
    const playable = view.legal.filter((action) => action.type === "play").map((action) => action.card);
    // Somebody else's dummy is there to be read, so it never dims.
    const isMine = (seat) => seat === view.seat || view.declarer === view.seat;
    const offerTo = (seat) =>
      playable.length && isMine(seat) ? { id, playable: seat === view.playing ? playable : [] } : { id };
    const choose = view.legal.find((action) => action.choose)?.choose;

    byId("hand").hidden = view.seat === null;
    if (view.hand) {
      const fresh = view.tricks.length ? [] : view.received;
      this.hand.show(view, view.hand, { ...offerTo(view.seat), choose }, fresh);
    } else if (view.seat !== null) this.hand.showBacks(view.cards_left[view.seat]);

    const exposed = view.exposed.find((hand) => hand.seat !== view.seat);
    byId("dummy").hidden = !exposed;
    if (!exposed) return;
    const names = { name: seatName(view, exposed.seat), player: seatName(view, view.declarer) };
    const caption = view.declarer === view.seat ? gettext("%(name)s: you play these cards") : gettext("%(name)s: played by %(player)s");
    byId("dummy-title").textContent = format(caption, names);
    this.dummy.show(view, exposed.cards, offerTo(exposed.seat));
  }

  #beginTurn(view) {
    say(`${gettext("Your turn.")} ${view.prompt}`);
    if (view.rest_are_mine && view.hand.length > 1) say(gettext("Your cards win every trick. You may press “The rest are mine”."));
    if (isDialogOpen()) return;
    let choices = this.controls;
    if (view.phase === "play") choices = view.playing === view.seat ? this.hand : this.dummy;
    else if (view.legal.some((action) => action.choose)) choices = this.hand;
    // A ring on one choice would look like a suggestion, so without a keyboard the group is focused.
    if (this.#usesKeyboard) choices.focus();
    else choices.element.focus({ preventScroll: true });
  }

  #playOnlyCard(view) {
    clearTimeout(this.#onlyCard);
    if (!options.only_card || view.phase !== "play" || view.legal.length !== 1) return;
    this.#onlyCard = setTimeout(() => this.send(view.legal[0]), ONLY_CARD_MS * options.pace);
  }
}
