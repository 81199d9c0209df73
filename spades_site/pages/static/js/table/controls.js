// The panel for every choice other than playing a card. It is built from `legal` and nothing else.

import { labelOf } from "./action-labels.js";
import { cardFace, cardName, cardPicture } from "./cards.js";
import { byId, el, fill, format } from "./dom.js";
import { announcementPicker, numberPicker } from "./pickers.js";
import { bidName, seatName } from "./words.js";

const panel = byId("controls");

const button = (text, onclick, { primary = false, type = null } = {}) =>
  el("button", { type: "button", class: `button${primary ? " primary" : ""}`, "data-action": type, onclick }, text);

const row = (...buttons) => el("div", { class: "choices" }, buttons);

export class Controls {
  #confirmCards = null;
  #chosen = [];
  #turn = null;
  element = panel;

  constructor(send) {
    this.send = send;
  }

  /** `turn` names the turn, so that drawing it again does not wipe a half-made choice. */
  show(view, turn) {
    const open = view.legal.some((action) => action.type !== "play");
    panel.hidden = !open;
    if (open && turn === this.#turn) return;
    this.#turn = turn;
    this.view = view;
    this.#chosen = [];
    if (open) this.#showChoices();
    else fill(panel);
  }

  get isOpen() {
    return !panel.hidden;
  }

  focus() {
    (panel.querySelector("input:checked") ?? panel.querySelector("input, button:enabled"))?.focus();
  }

  setChosenCards(cards) {
    this.#chosen = cards;
    this.#confirmCards.disabled = cards.length !== this.view.legal.find((action) => action.choose).choose;
  }

  #draw(heading, ...content) {
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, el("h2", { id: "controls-title" }, heading), content);
    if (hadFocus) this.focus();
  }

  #showChoices() {
    const { view, send } = this;
    let rest = view.legal;
    const take = (test) => {
      const taken = rest.filter(test);
      rest = rest.filter((action) => !test(action));
      return taken;
    };
    const ofType = (type) => take((action) => action.type === type);
    const numbered = rest.some((action) => action.type === "bid" && typeof action.bid === "number");
    const bids = take((action) => action.type === "bid" && action.bid !== "blind_nil" && (numbered || view.phase === "bid"));
    const [announcements, raises, blinds] = ["announce", "raise", "blind"].map(ofType);
    const gifts = take((action) => action.type === "give" && action.card);
    const [fromHand] = take((action) => action.choose);

    const beside = rest.map((action) => this.#button(action));
    if (blinds.length) beside.push(button(gettext("Bid blind…"), () => this.#showBlinds(blinds), { type: "blind" }));

    let content;
    if (bids.length) {
      bids.sort((a, b) => (b.bid === "nil") - (a.bid === "nil"));
      const nameOf = (action) => bidName(action.bid);
      content = numberPicker({ actions: bids, legend: gettext("Your bid"), nameOf, confirmText: gettext("Confirm Bid"), send, beside });
    } else if (raises.length) {
      const nameOf = (action) => action.to;
      content = numberPicker({ actions: raises, legend: gettext("Raise to"), nameOf, confirmText: gettext("Raise"), send, beside });
    } else if (announcements.length) content = announcementPicker({ actions: announcements, send, beside });
    else if (gifts.length) content = el("div", { class: "offered" }, gifts.map((action) => this.#gift(action)));
    else if (fromHand) content = row(beside, this.#cardsButton(fromHand));
    else if (view.drawn) content = el("div", { class: "drawn" }, cardPicture(view.drawn, view), row(beside));
    else content = row(beside);
    this.#draw(view.prompt, content);
  }

  #button(action) {
    const { text, warning, primary } = labelOf(action, this.view);
    const press = warning ? () => this.#showWarning(action, text, warning) : () => this.send(action);
    return button(text, press, { primary, type: action.type });
  }

  #back() {
    return button(gettext("Back"), () => this.#showChoices());
  }

  #showWarning(action, text, warning) {
    const confirm = button(format(gettext("Confirm: %(text)s"), { text }), () => this.send(action), { primary: true });
    confirm.setAttribute("aria-describedby", "warning");
    this.#draw(text, el("p", { id: "warning" }, warning), row(this.#back(), confirm));
  }

  #showBlinds(actions) {
    const legend = gettext("How many tricks will your side take, unseen?");
    const nameOf = (action) => action.bid;
    const confirmText = gettext("Confirm blind bid");
    this.#draw(legend, numberPicker({ actions, legend, nameOf, confirmText, send: this.send, beside: this.#back() }));
  }

  #gift(action) {
    const parts = { card: cardName(action.card, this.view), name: seatName(this.view, action.seat) };
    const label = format(gettext("Give %(card)s to %(name)s"), parts);
    return el(
      "button",
      { type: "button", class: "card", "data-action": "give", "aria-label": label, title: label, onclick: () => this.send(action) },
      cardFace(action.card, this.view),
    );
  }

  #cardsButton(action) {
    const n = action.choose;
    const text =
      action.type === "pass"
        ? ngettext("Pass %(n)s card", "Pass %(n)s cards", n)
        : ngettext("Discard %(n)s card", "Discard %(n)s cards", n);
    const press = () => this.send({ ...action, cards: this.#chosen });
    this.#confirmCards = button(format(text, { n }), press, { primary: true, type: action.type });
    this.#confirmCards.disabled = true;
    return this.#confirmCards;
  }
}
