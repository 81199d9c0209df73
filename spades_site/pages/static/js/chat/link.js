// Keeps a copy of one chat in step with the server: by socket, or by asking while that is down.

const SILENCE_MS = 12000; // The server speaks every 5 s, so this is two beats missed.
const RETRY_MS = [500, 2000, 5000, 15000];

export class ChatLink {
  /** The chat as the API gives it, with `messages` as a Map by id. Empty until the first answer. */
  chat = { messages: new Map(), people: [], muted: [], phrases: [], voice: null };
  #socket = null;
  #isFresh = false;
  #failures = 0;
  #timer;

  /** `place` is "clubs/SLUG" or "games/ID". `listener` has onChange(chat) and onLink(isUp). */
  constructor(place, csrfToken, listener) {
    Object.assign(this, { place, csrfToken, listener });
    addEventListener("online", () => this.#open());
    this.#open();
  }

  say = (words) => this.#write("POST", `${this.place}/chat/`, words);
  mute = (player) => this.#write("POST", `${this.place}/chat/mutes/`, { player });
  unmute = (player) => this.#write("DELETE", `me/mutes/${player}/`);
  report = (complaint) => this.#write("POST", `${this.place}/chat/reports/`, complaint);
  remove = (message) => this.#write("DELETE", `messages/${message}/`);

  /** Asks again what the player may say. */
  sync() {
    if (this.#isUp) this.#socket.send(JSON.stringify({ type: "sync" }));
  }

  get #isUp() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Resolves to null, or to the sentence that says why it was not done. */
  async #write(method, route, body) {
    const { refusal } = await this.#request(method, route, body);
    if (!this.#isUp) this.#fetchAll();
    else if (refusal) this.sync();
    return refusal ?? null;
  }

  async #fetchAll() {
    const { answer } = await this.#request("GET", `${this.place}/chat/`);
    if (!answer || this.#isUp) return;
    const { messages, ...rest } = answer;
    this.chat.messages.clear();
    this.#apply({ add: messages, ...rest });
  }

  async #request(method, route, body) {
    const abort = new AbortController();
    const limit = setTimeout(() => abort.abort(), SILENCE_MS);
    try {
      const response = await fetch(`/api/v1/${route}`, {
        method,
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.csrfToken },
        body: body && JSON.stringify(body),
        signal: abort.signal,
      });
      const answer = response.status === 204 ? {} : await response.json();
      return response.ok ? { answer } : { refusal: answer.detail };
    } catch {
      return { refusal: gettext("The server did not answer. Try again in a moment.") };
    } finally {
      clearTimeout(limit);
    }
  }

  #open() {
    this.#close();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${location.host}/ws/${this.place}/chat/`);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#isFresh = true;
    this.#after(SILENCE_MS, () => this.#lose());
  }

  #close() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lose() {
    this.#close();
    this.listener.onLink(false);
    if (this.#failures) this.#fetchAll();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#after(wait * (0.75 + Math.random() / 2), () => this.#open());
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  #hear({ type, ...news }) {
    this.#after(SILENCE_MS, () => this.#lose());
    if (type !== "chat") return;
    // A new socket starts from nothing, so what was removed meanwhile is not named.
    if (this.#isFresh) this.chat.messages.clear();
    this.#isFresh = false;
    this.#failures = 0;
    this.listener.onLink(true);
    this.#apply(news);
  }

  #apply({ add = [], drop = [], ...rest }) {
    for (const id of drop) this.chat.messages.delete(id);
    for (const message of add) this.chat.messages.set(message.id, message);
    this.listener.onChange(Object.assign(this.chat, rest));
  }
}
