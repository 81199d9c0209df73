// The dialog in which a player mutes or reports another, and in which staff remove a message.

import { byId, format } from "../table/dom.js";

export class PersonDialog {
  #dialog = byId("chat-person");
  #person;
  #message;

  /** `onDone(sentence)` is told what was done, once the dialog has closed. */
  constructor(link, onDone) {
    Object.assign(this, { link, onDone });
    byId("chat-person-close").addEventListener("click", () => this.#dialog.close());
    byId("chat-mute").addEventListener("click", () => this.#toggleMute());
    byId("chat-remove")?.addEventListener("click", () =>
      this.#finish(link.remove(this.#message.id), gettext("The message is removed.")),
    );
    byId("chat-report").addEventListener("submit", (event) => {
      event.preventDefault();
      const about = this.#message ? { message: this.#message.id } : { player: this.#person.id };
      const sent = link.report({ ...about, reason: byId("chat-reason").value });
      this.#finish(sent, gettext("Your report has gone to the staff. Thank you."));
    });
  }

  open(person, message = null) {
    this.#person = person;
    this.#message = message;
    byId("chat-person-name").textContent = person.name;
    Object.assign(byId("chat-quote"), { textContent: message?.text ?? "", hidden: !message });
    byId("chat-mute").textContent = this.#isMuted ? gettext("Unmute") : gettext("Mute");
    byId("chat-remove")?.toggleAttribute("hidden", !message);
    byId("chat-report-send").textContent = message ? gettext("Report this message") : gettext("Report this player");
    Object.assign(byId("chat-reason"), { value: "", required: !message });
    byId("chat-person-error").textContent = "";
    this.#dialog.showModal();
  }

  get #isMuted() {
    return this.link.chat.muted.some(({ id }) => id === this.#person.id);
  }

  #toggleMute() {
    const person = this.#person;
    if (this.#isMuted) this.#finish(this.link.unmute(person.id), format(gettext("You hear %(name)s again."), person));
    else this.#finish(this.link.mute(person.id), format(gettext("%(name)s is muted."), person));
  }

  async #finish(request, done) {
    const refusal = await request;
    byId("chat-person-error").textContent = refusal ?? "";
    if (refusal) return;
    this.#dialog.close();
    this.onDone(done);
  }
}
