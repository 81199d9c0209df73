// Keeps the page in step with the server: a socket while one will stay up, HTTP while it will not.

import { byId } from "./dom.js";

const SILENCE_MS = 12000; // The server speaks every 5 s, so this is two beats missed.
const ANSWER_MS = 2500;
const REFUSED = 1008;
const RETRY_MS = [300, 1000, 2000];

function nonce() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  #socket = null;
  #failures = 0;
  #silence;
  #retry;
  #resend;
  #unanswered = null;
  #nonce = nonce();

  /** `listener` has onView(view), onRefusal(sentence), onLink(isUp) and onShutOut(). */
  constructor(view, listener) {
    this.id = view.id;
    this.seq = view.seq;
    this.listener = listener;
    addEventListener("offline", () => this.#lose());
    addEventListener("online", () => this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || this.#sync());
    this.#open();
  }

  /** The server ignores a move that it already has, so one is repeated until it is answered. */
  move(seq, action) {
    this.#unanswered = { seq, action };
    if (this.#send({ type: "move", seq, action })) this.#postMoveLater();
    else this.#postMove();
  }

  sit() {
    return this.#ask("sit/", { nonce: this.#nonce });
  }

  claim(seq) {
    return this.#ask("claim/", { seq });
  }

  concede() {
    return this.#ask("concession/", {});
  }

  playOn() {
    return this.#ask("concession/", {}, "DELETE");
  }

  async #ask(route, body, method) {
    if (!(await this.#request(route, body, method))) {
      this.listener.onRefusal(gettext("The server did not answer. Try again in a moment."));
    }
  }

  #postMoveLater() {
    clearTimeout(this.#resend);
    this.#resend = setTimeout(() => this.#postMove(), ANSWER_MS);
  }

  async #postMove() {
    if (this.#unanswered && !(await this.#request("moves/", this.#unanswered))) this.#postMoveLater();
  }

  #open() {
    this.#close();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws/games/${this.id}/`);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = ({ code }) => {
      if (code === REFUSED) this.#request("");
      this.#lose();
    };
    this.#expectNews();
  }

  #close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #expectNews() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #lose() {
    this.#close();
    if (this.#failures === 0) this.listener.onLink(false);
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The jitter keeps a hall full of phones from all knocking at once.
    this.#retry = setTimeout(() => this.#reopen(), wait * (0.75 + Math.random() / 2));
  }

  #reopen() {
    if (this.#failures > 1) this.#request("");
    this.#open();
  }

  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #sync() {
    if (!this.#send({ type: "sync" })) this.#request("");
  }

  #hear(message) {
    this.#failures = 0;
    this.#expectNews();
    this.listener.onLink(true);
    if (message.type === "view") this.#accept(message);
    else if (message.type === "error") this.#refuse(message.detail);
    else if (message.type === "seq" && message.seq > this.seq) this.#sync();
  }

  #accept(view) {
    if (view.seq < this.seq) return;
    this.seq = view.seq;
    if (view.seq > this.#unanswered?.seq) this.#unanswered = null;
    this.listener.onView(view);
  }

  #refuse(detail) {
    const wasMove = this.#unanswered !== null;
    this.#unanswered = null;
    this.listener.onRefusal(detail);
    if (wasMove) this.#sync();
  }

  /** Resolves to whether the server answered, be it with a view or a refusal. */
  async #request(route, body, method = "POST") {
    const token = byId("table").dataset.csrfToken;
    const post = body && {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(body),
    };
    const abort = new AbortController();
    const limit = setTimeout(() => abort.abort(), SILENCE_MS);
    let response, answer;
    try {
      response = await fetch(`/api/v1/games/${this.id}/${route}`, { ...post, signal: abort.signal });
      if (response.status < 500) answer = await response.json();
    } catch {
      // No answer, which is reported below.
    }
    clearTimeout(limit);
    this.listener.onLink(answer !== undefined);
    if (answer === undefined) return false;
    if (response.ok) this.#accept(answer);
    else if (response.status === 404) this.listener.onShutOut();
    else this.#refuse(answer.detail);
    return true;
  }
}
