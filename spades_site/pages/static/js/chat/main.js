// The chat panel, on a club's page or at a table.
//
// Anywhere on the page, <button data-person="ID" data-name="…"> offers to mute or report someone.

import { byId, el, fill } from "../table/dom.js";
import { Drawer } from "./drawer.js";
import { ChatLink } from "./link.js";
import { Log } from "./log.js";
import { PersonDialog } from "./person.js";

const NOTICE_MS = 8000;

const panel = byId("chat");
const field = byId("chat-text");
const me = Number(panel.dataset.me);
const link = new ChatLink(panel.dataset.place, panel.dataset.csrfToken, {
  onChange: show,
  onLink: (isUp) => (byId("chat-offline").hidden = isUp),
});
const dialog = new PersonDialog(link, notify);
const log = new Log(byId("chat-log"), me, (person, message) => dialog.open(person, message));
const drawer = byId("chat-toggle") && new Drawer(panel, me, () => (log.scrollToEnd(), link.sync()));
let shownPeople, shownPhrases, noticeTimer;

function notify(sentence, isRefusal = false) {
  const notice = byId("chat-notice");
  notice.textContent = sentence ?? "";
  notice.classList.toggle("refusal", isRefusal);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

function show(chat) {
  showVoice(chat);
  showPeople(chat);
  byId("chat-empty").hidden = chat.messages.size > 0;
  log.show(chat.messages);
  drawer?.count(chat.messages);
}

function showVoice({ voice, phrases }) {
  byId("chat-why").textContent = voice.why;
  byId("chat-form").hidden = voice.may_say !== "anything";
  byId("chat-phrases").hidden = voice.may_say !== "phrases";
  if (shownPhrases === phrases) return;
  shownPhrases = phrases;
  const button = ({ key, text }) => el("button", { type: "button", onclick: () => say({ phrase: key }) }, text);
  fill(byId("chat-phrases"), phrases.map(button));
}

/** Those who are muted stay in the list when they have gone, so that they can be unmuted. */
function showPeople({ people, muted }) {
  const latest = JSON.stringify([people, muted]);
  if (shownPeople === latest) return;
  shownPeople = latest;
  const among = (group, person) => group.some(({ id }) => id === person.id);
  const chip = (person) => {
    const name = el("bdi", {}, person.name);
    if (person.id === me) return el("li", { class: "me" }, name, el("small", {}, gettext("you")));
    const mark = among(muted, person) && el("small", {}, gettext("muted"));
    const data = { "data-person": person.id, "data-name": person.name };
    return el("li", { class: among(people, person) ? null : "away" }, el("button", { type: "button", ...data }, name, mark));
  };
  fill(byId("chat-people"), [...people, ...muted.filter((person) => !among(people, person))].map(chip));
  byId("chat-count").textContent = people.length;
}

async function say(words) {
  const refusal = await link.say(words);
  notify(refusal, true);
  if (!refusal) log.scrollToEnd();
  return !refusal;
}

byId("chat-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = field.value.trim();
  if (!text) return;
  field.value = "";
  if (!(await say({ text }))) field.value = `${text} ${field.value}`.trim();
});

document.addEventListener("click", (event) => {
  const named = event.target.closest("[data-person]")?.dataset;
  if (named) dialog.open({ id: Number(named.person), name: named.name });
});
