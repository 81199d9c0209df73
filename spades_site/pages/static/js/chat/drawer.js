// At a table the chat is folded away behind a button in the top bar, which counts what is unread.

import { byId, format } from "../table/dom.js";

export class Drawer {
  #button = byId("chat-toggle");
  #messages = [];

  constructor(panel, me, onOpen) {
    Object.assign(this, { panel, me, key: `spadework.read.${panel.dataset.place}` });
    document.querySelector(".bar").append(this.#button);
    this.#button.hidden = false;
    this.#button.addEventListener("click", () => {
      this.#setOpen(panel.hidden);
      if (panel.hidden) return;
      onOpen();
      panel.focus({ preventScroll: true });
    });
    panel.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.#setOpen(false);
      this.#button.focus();
    });
  }

  count(messages) {
    this.#messages = [...messages.values()];
    this.#mark();
  }

  #setOpen(isOpen) {
    this.panel.hidden = !isOpen;
    this.#button.setAttribute("aria-expanded", isOpen);
    this.#mark();
  }

  #mark() {
    let read = Number(sessionStorage.getItem(this.key));
    if (!this.panel.hidden) {
      read = Math.max(read, ...this.#messages.map(({ id }) => id));
      sessionStorage.setItem(this.key, read);
    }
    const count = this.#messages.filter(({ id, author }) => id > read && author.id !== this.me).length;
    Object.assign(byId("chat-unread"), { textContent: count > 9 ? "9+" : count, hidden: !count });
    const label = count ? format(gettext("Chat, %(count)s unread"), { count }) : gettext("Chat");
    this.#button.setAttribute("aria-label", label);
  }
}
