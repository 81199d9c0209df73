// A fan of face-up cards, the player's own or a dummy's, and the ways of picking from it.

import { cardBack, cardFace, cardName, sortCards, suitOf } from "./cards.js";
import { el, setVariables } from "./dom.js";
import { flyIn, shake } from "./motion.js";
import { options } from "./options.js";

// The most cards that a phone's row holds, if each is to show a strip wide enough to tap.
const ONE_ROW = 7;

/** The length of each row on a phone. A row ends between suits where the rest then still fit. */
function rowLengths(suits) {
  const rows = Math.ceil(suits.length / ONE_ROW);
  if (rows <= 1) return [suits.length];
  const even = Math.ceil(suits.length / rows);
  const fits = (at) => at <= ONE_ROW && suits.length - at <= ONE_ROW * (rows - 1) && suits[at] !== suits[at - 1];
  const length = [even, even - 1, even + 1, even - 2].find(fits) ?? even;
  return [length, ...rowLengths(suits.slice(length))];
}

export class Hand {
  #buttons = new Map();
  #raised = null;
  #chosen = new Set();
  #offer = {};
  #touched = false;

  /** `listener` has onPlay(card), onChoose(cards) and onRemark(text, isRefusal). */
  constructor(element, listener) {
    this.element = element;
    this.listener = listener;
    element.addEventListener("keydown", (event) => this.#moveFocus(event));
    element.addEventListener("pointerdown", (event) => (this.#touched = event.pointerType !== "mouse"));
  }

  /**
   * `offer` is what may be done now: {playable: [cards]}, {choose: count}, or neither.
   * Its `id` names the turn, so that drawing the same turn again keeps what was picked.
   */
  show(view, cards, offer, fresh = []) {
    if (offer.id !== this.#offer.id && !view.sending) {
      this.#raised = null;
      this.#chosen.clear();
    }
    this.#offer = offer;
    this.view = view;
    const sorted = sortCards(cards, view, options.sort);
    // Two packs can deal one player the same card twice.
    const keys = sorted.map((card, i) => (sorted[i - 1] === card ? `${card} again` : card));
    this.#buttons = new Map(keys.map((key, i) => [key, this.#buttons.get(key) ?? this.#button(key, sorted[i])]));
    const buttons = [...this.#buttons.values()];
    for (const button of buttons) button.classList.toggle("fresh", fresh.includes(button.dataset.card));
    this.#arrange(buttons, sorted.map((card) => suitOf(card, view)));
    this.#mark();
  }

  showBacks(count) {
    this.#buttons.clear();
    const backs = Array.from({ length: count }, () => el("span", { class: "hand-card" }, cardBack()));
    this.#arrange(backs, backs.map(() => ""));
  }

  deal(fromBox) {
    [...this.element.children].forEach((card, i) => flyIn(card.firstChild, fromBox, i * 35));
  }

  boxOf(card) {
    return this.#buttons.get(card)?.getBoundingClientRect();
  }

  focus() {
    this.element.querySelector('[tabindex="0"]')?.focus();
  }

  #button(key, card) {
    const name = cardName(card, this.view);
    return el(
      "button",
      {
        type: "button",
        class: "hand-card",
        "data-card": card,
        "aria-label": name,
        title: name,
        onclick: (event) => this.#press(key, card, event),
        onfocus: (event) => event.target.matches(":focus-visible") && this.listener.onRemark(name),
      },
      el("span", { class: "card" }, cardFace(card, this.view)),
    );
  }

  // Each card is told its place in one row and in a stack of rows; the stylesheet picks by the screen's width.
  #arrange(cards, suits) {
    for (const child of [...this.element.children]) if (!cards.includes(child)) child.remove();
    const lengths = rowLengths(suits);
    const places = lengths.flatMap((length, row) => Array.from({ length }, (_, at) => ({ row, at, length })));
    this.element.dataset.rows = lengths.length;
    cards.forEach((card, i) => {
      if (this.element.children[i] !== card) this.element.insertBefore(card, this.element.children[i] ?? null);
      const { row, at, length } = places[i];
      setVariables(card, {
        "one-from": i - (cards.length - 1) / 2,
        "one-gaps": Math.max(cards.length - 1, 1),
        "stack-from": at - (length - 1) / 2,
        "stack-gaps": Math.max(length - 1, 1),
        "stack-row": lengths.length > 1 ? row : 0.5,
      });
    });
  }

  #mark() {
    const { playable, choose } = this.#offer;
    for (const [key, button] of this.#buttons) {
      const open = Boolean(choose || playable?.includes(button.dataset.card));
      button.classList.toggle("playable", open && !choose);
      button.classList.toggle("barred", Boolean(playable) && !open);
      button.classList.toggle("raised", key === this.#raised || this.#chosen.has(key));
      button.setAttribute("aria-disabled", !open);
      if (choose) button.setAttribute("aria-pressed", this.#chosen.has(key));
      else button.removeAttribute("aria-pressed");
    }
    const buttons = [...this.#buttons.values()];
    const focused = choose && buttons.find((button) => button === document.activeElement);
    this.#setTabStop(focused || buttons.find((button) => button.matches(".playable")) || buttons[0]);
  }

  #setTabStop(stop) {
    for (const button of this.#buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }

  #press(key, card, event) {
    const { playable, choose } = this.#offer;
    if (choose) return this.#toggle(key, choose);
    if (!playable) return this.listener.onRemark(cardName(card, this.view));
    if (!playable.includes(card)) {
      shake(event.currentTarget.firstChild);
      return this.listener.onRemark(this.view.why_not[card] ?? this.view.prompt, true);
    }
    // A click made by a key has no count, and needs no second press.
    const needsSecondTap = this.#touched && event.detail > 0 && !options.one_tap && this.#raised !== key;
    this.#raised = key;
    this.#mark();
    if (!needsSecondTap) return this.listener.onPlay(card);
    this.listener.onRemark(`${cardName(card, this.view)}. ${gettext("Tap it again to play it.")}`);
  }

  #toggle(key, limit) {
    if (!this.#chosen.delete(key)) this.#chosen.add(key);
    if (this.#chosen.size > limit) this.#chosen.delete([...this.#chosen][0]);
    this.#mark();
    this.listener.onChoose([...this.#chosen].map((each) => this.#buttons.get(each).dataset.card));
  }

  #moveFocus(event) {
    const buttons = [...this.#buttons.values()];
    const at = buttons.indexOf(document.activeElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    if (at < 0) return this.focus();
    const button = buttons[(to + buttons.length) % buttons.length];
    this.#setTabStop(button);
    button.focus();
  }
}
