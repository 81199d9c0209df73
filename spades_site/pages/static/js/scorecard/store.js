// The scorecard as the server last gave it, and what this phone has written since.
// What is written goes into localStorage first, and is sent whenever the server can be reached.

import { merge, same } from "./games.js";

const POLL_MS = 3000;
const PATIENCE_MS = 10_000;

export class Store extends EventTarget {
  online = true;
  /** The error with which the server turned down what is unsent. */
  refusal = null;
  /** Why the scorecard can no longer be read. */
  closed = null;
  clashes = [];
  #queue = Promise.resolve();

  constructor({ url, headers, scorecard }) {
    super();
    Object.assign(this, { url, headers });
    this.#adopt(scorecard);
  }

  get games() {
    return this.unsent?.games ?? this.card.games;
  }

  get unsent() {
    return this.kept.unsent;
  }

  /** Changes what survives a reload: `unsent`, the `draft` being typed, and the `noted` notes. */
  keep(values) {
    Object.assign(this.kept, values);
    try {
      localStorage.setItem(this.key, JSON.stringify(this.kept));
    } catch {
      // With storage switched off, it lasts as long as the page does.
    }
  }

  follow() {
    const again = () => this.sync().finally(() => setTimeout(again, POLL_MS));
    again();
    for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, () => this.sync());
  }

  /** The server's games, as they were when those that this phone shows were made from them. */
  get base() {
    return this.unsent?.base ?? this.card.games;
  }

  /** `from` and `base` are `games` and `base` as they stood when the change was begun. */
  write(games, { from, base } = { from: this.games, base: this.base }) {
    this.keep({ unsent: { base: this.unsent ? base : from, games } });
    this.refusal = null;
    this.#reconcile();
    return this.sync();
  }

  discard() {
    this.keep({ unsent: null });
    Object.assign(this, { refusal: null, clashes: [] });
  }

  choose(keepMine) {
    const { games } = merge(this.unsent.base, this.unsent.games, this.card.games, keepMine);
    this.discard();
    return this.write(games);
  }

  sync() {
    return this.#inTurn(async () => {
      if (this.unsent && !this.refusal && !this.clashes.length) await this.#send();
      else if (!document.hidden) await this.#read();
    });
  }

  /** Anything but writing. It is never kept for later, as it answers what the page shows now. */
  act(method, path, body) {
    return this.#inTurn(async () => {
      const { error } = await this.#ask(method, path, body);
      if (!error) this.refusal = null;
      else if (this.online) await this.#read();
      return error;
    });
  }

  // One request at a time, so that an old answer cannot arrive after a newer one.
  #inTurn(task) {
    const done = this.#queue.then(task).finally(() => this.dispatchEvent(new Event("change")));
    this.#queue = done.catch(() => {});
    return done;
  }

  async #read() {
    const { error, status } = await this.#ask("GET", `?seen=${this.card.stamp}`);
    if (this.online) this.closed = status === 404 ? error.detail : null;
  }

  async #send() {
    const { games } = this.unsent;
    const { error } = await this.#ask("PUT", "", { version: this.card.version, games }, () => {
      if (this.unsent) this.keep({ unsent: { ...this.unsent, base: games } });
    });
    if (!error || !this.online) return;
    if (error.code !== "stale" && same(games, this.unsent?.games)) this.refusal = error;
    await this.#read();
    if (this.online && this.unsent && !this.refusal && !this.clashes.length && !this.closed) this.sync();
  }

  async #ask(method, path, body, accepted) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    let response, json;
    try {
      const headers = { ...this.headers, "Content-Type": "application/json" };
      response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body), signal: abort.signal });
      json = response.status === 204 ? null : await response.json();
      this.online = response.status < 500 && response.status !== 429;
    } catch {
      // A guest network's sign-in page, which is not JSON, ends up here too.
      this.online = false;
    } finally {
      clearTimeout(timer);
    }
    if (!this.online) {
      return { error: { code: "offline", detail: gettext("There is no connection just now. Try again in a moment.") } };
    }
    if (!response.ok) return { error: json, status: response.status };
    accepted?.();
    if (json) this.#adopt(json);
    return {};
  }

  #adopt(card) {
    const key = `spadework.scorecard.${card.match.id}.${card.match.sitting}`;
    if (key !== this.key) Object.assign(this, { key, kept: stored(key), refusal: null });
    Object.assign(this, { card, readAt: Date.now() });
    this.#reconcile();
  }

  #reconcile() {
    this.clashes = [];
    if (!this.unsent) return;
    const base = this.card.games;
    const { games, clashes } = merge(this.unsent.base, this.unsent.games, base, true);
    this.clashes = clashes;
    // Where the game ended, and whether the next is free, was said of other hands: ask again.
    if (this.refusal?.ended && !clashes.length && !same(games, this.unsent.games)) this.refusal = null;
    if (same(games, base)) this.discard();
    else if (!clashes.length) this.keep({ unsent: { base, games } });
  }
}

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}
