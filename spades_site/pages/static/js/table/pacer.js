// Walks the table towards the newest view at a pace that a person can follow.

import { cardsBehind, nextStep } from "./frames.js";
import { options } from "./options.js";

// How long the moment before each kind of step stays on show, at normal speed.
const PAUSE_MS = { deal: 0, bid: 750, play: 650, collect: 1300, summary: 600, arrive: 0 };
const FAR_BEHIND = 12;

export class Pacer {
  #running = false;
  #shownAt = 0;

  /** `show(step)` draws a step, and may return a promise to hold the table there. */
  constructor(view, show) {
    this.shown = this.target = view;
    this.show = show;
  }

  async aimAt(view) {
    this.target = view;
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.shown !== this.target) await this.#advance();
    } finally {
      this.#running = false;
    }
  }

  async #advance() {
    const step = nextStep(this.shown, this.target);
    const wait = this.#shownAt + this.#pause(step) - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    this.shown = step.frame;
    if (step.kind !== "arrive") this.#shownAt = performance.now();
    await this.show(step);
  }

  #pause(step) {
    const isMyMove = this.shown.legal.length > 0;
    if (isMyMove || document.hidden) return 0;
    const pause = PAUSE_MS[step.kind] * options.pace;
    if (cardsBehind(this.shown, this.target) > FAR_BEHIND) return pause / (this.target.seat === null ? 2 : 4);
    // The player's clock is already running, so the show must not use much of it.
    return this.target.deadline && this.target.legal.length ? pause * 0.7 : pause;
  }
}
