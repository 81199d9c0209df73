// A match's own part of the table: the countdown for empty seats, and calling the director.

import { showClocks } from "../table/clock.js";
import { byId, el, fill, format } from "../table/dom.js";
import { ask, poll } from "./polling.js";

const room = byId("table");
const news = byId("match-news");
const seated = "seated" in news.dataset;

let state = null;

const isOver = () => ["finished", "abandoned"].includes(room.dataset.status);

function forecastLine({ text, at }) {
  const clock = at && el("b", {}, `${gettext("In")} `, el("span", { role: "timer", "data-deadline": at }));
  return el("li", {}, clock, el("span", {}, text));
}

function lines() {
  const said = (text) => el("li", {}, el("span", {}, text));
  if (state.result) return [said(format(gettext("The match is over: %(result)s."), state))];
  // The match's result is recorded a moment after its last game ends.
  if (isOver()) return seated ? [said(gettext("If the match has another game, you will be taken to it."))] : [];
  if (state.game !== news.dataset.game) return [];
  return [state.director_called && said(gettext("The director has been called.")), ...state.forecast.map(forecastLine)];
}

function show() {
  const waiting = room.dataset.status === "waiting";
  const before = isOver() ? byId("ending-scores") : waiting ? byId("lobby-wait") : room.querySelector(".banners");
  if (before.nextElementSibling !== news) before.after(news);
  const list = fill(byId("match-lines"), state ? lines() : []);
  news.hidden = !(list.children.length || (waiting && seated));
  showClocks();
}

// A table in play with everyone present has no news, and there may be hundreds of them.
function mayHaveNews() {
  if (!state || state.director_called) return true;
  if (isOver()) return !state.result && [null, news.dataset.game].includes(state.game);
  return room.dataset.status === "waiting" || room.dataset.standIns !== "0" || state.forecast.length > 0;
}

function use(json) {
  state = JSON.parse(json);
  show();
}

const refresh = poll(news.dataset.source, { everyMs: 4000, use, wanted: mayHaveNews });

let seen = "";
new MutationObserver(() => {
  const { status, standIns, seq } = room.dataset;
  const now = [status, standIns, status === "waiting" && seq].join();
  if (now === seen) return;
  seen = now;
  refresh();
}).observe(room, { attributeFilter: ["data-status"] });

function showCalled(isCalled) {
  byId("director-reason").parentElement.hidden = isCalled;
  byId("director-send").hidden = isCalled;
  byId("director-done").hidden = !isCalled;
}

async function callDirector() {
  const response = await ask(byId("director-send").dataset.address, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": room.dataset.csrfToken },
    body: JSON.stringify({ reason: byId("director-reason").value }),
  });
  const refusal = response && !response.ok && (await response.json().catch(() => null))?.detail;
  const answer = byId("director-answer");
  answer.hidden = false;
  answer.className = `notice ${response?.ok ? "success" : "error"}`;
  answer.textContent = response?.ok
    ? gettext("Your call is on the desk.")
    : refusal || gettext("The call did not get through. Check your connection, and try again.");
  if (!response?.ok) return;
  byId("director-reason").value = "";
  showCalled(true);
  byId("director-done").focus();
  if (state) state.director_called = true;
  show();
}

if (seated) {
  const dialog = byId("director");
  document.body.append(dialog);
  dialog.addEventListener("close", () => {
    byId("director-answer").hidden = true;
    showCalled(false);
  });
  byId("director-send").addEventListener("click", callDirector);
  byId("director-reason").addEventListener("keydown", (event) => event.key === "Enter" && callDirector());
}
show();
