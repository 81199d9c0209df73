// The list of messages. Lines are added and taken away one by one, so a screen reader hears only news.

import { el, format } from "../table/dom.js";

const NEAR_THE_END_PX = 60;

function when(at) {
  const moment = new Date(at);
  const isToday = moment.toDateString() === new Date().toDateString();
  const language = document.documentElement.lang;
  const parts = isToday ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" };
  const title = moment.toLocaleString(language, { dateStyle: "medium", timeStyle: "long" });
  return el("time", { datetime: at, title }, moment.toLocaleString(language, parts));
}

export class Log {
  #lines = new Map();

  /** `onChoose(person, message)` is called for the button beside someone else's message. */
  constructor(element, me, onChoose) {
    Object.assign(this, { element, me, onChoose });
  }

  show(messages) {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    const wasAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
    for (const [id, line] of this.#lines) {
      if (messages.has(id)) continue;
      line.remove();
      this.#lines.delete(id);
    }
    let next = null;
    for (const id of [...messages.keys()].sort((a, b) => b - a)) {
      if (!this.#lines.has(id)) this.#lines.set(id, this.element.insertBefore(this.#line(messages.get(id)), next));
      next = this.#lines.get(id);
    }
    if (wasAtEnd) this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  #line(message) {
    const { author } = message;
    const isMine = author.id === this.me;
    const label = format(gettext("Mute or report %(name)s"), author);
    const choose = () => this.onChoose(author, message);
    return el(
      "div",
      { class: `chat-line${isMine ? " mine" : ""}` },
      el("p", {}, el("bdi", { class: "chat-author" }, author.name), " ", when(message.at), " ", el("bdi", { class: "chat-text" }, message.text)),
      !isMine && el("button", { type: "button", class: "chat-more", "aria-label": label, title: label, onclick: choose }, "⋯"),
    );
  }
}
