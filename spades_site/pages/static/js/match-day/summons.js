// Takes a player to their table from any page, unless that would lose them something.

import { poll } from "./polling.js";

const COUNTDOWN_SECONDS = 8;
const STAYED = "spadework.stayed";
const VISITED = "spadework.visited";

const byId = (id) => document.getElementById(id);
const notice = byId("summons");
const room = byId("table");
const here = room && JSON.parse(byId("initial-view").textContent);
const edited = new Set();

let table = null;
let secondsLeft = COUNTDOWN_SECONDS;

const isInGame = () => Boolean(here) && here.seat !== null && !["finished", "abandoned"].includes(room.dataset.status);

function isUnsent(field) {
  if (!field.isConnected || !field.getClientRects().length) return false;
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  if (field.matches("select")) return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

/** Why the player is not being taken there, or null if nothing stands in the way. */
function hindrance() {
  if (table.has_sat) return gettext("Your clock may be running.");
  if ("unhurried" in notice.dataset && (!here || isInGame())) return gettext("It will wait for you.");
  // Someone who has seen the table and left it meant to, and the Back button must not bounce.
  if (isInGame() || recall(VISITED) === table.game || [...edited].some(isUnsent)) return gettext("Go as soon as you can: it will not wait for long.");
  return document.hidden || document.querySelector("dialog[open]") ? "" : null;
}

function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key, game) {
  try {
    sessionStorage.setItem(key, game);
  } catch {
    // With no storage, the next page asks again.
  }
}

function showCount() {
  const going = interpolate(gettext("Taking you there in %s s."), [secondsLeft]);
  byId("summons-count").textContent = hindrance() ?? going;
}

function use(json) {
  const wanted = JSON.parse(json).table;
  const isNew = wanted?.game !== table?.game;
  table = wanted?.game === here?.id ? null : wanted;
  if (!table) notice.hidden = true;
  if (!table || !isNew || recall(STAYED) === table.game) return;
  secondsLeft = COUNTDOWN_SECONDS;
  notice.hidden = false;
  const headline = document.createElement("b");
  headline.textContent = table.has_sat ? gettext("Your game is waiting for you") : gettext("Your table is open");
  byId("summons-news").replaceChildren(headline, table.title);
  byId("summons-go").href = table.path;
  showCount();
}

function tick() {
  if (notice.hidden || secondsLeft === 0) return;
  secondsLeft = hindrance() === null ? secondsLeft - 1 : COUNTDOWN_SECONDS;
  showCount();
  if (secondsLeft === 0) location.assign(table.path);
}

function stay() {
  notice.hidden = true;
  remember(STAYED, table.game);
}

// At a match's own table there is nowhere else to be, and its many players need not ask.
const isAtMatch = () => isInGame() && byId("match-news") !== null;

if (here && here.seat !== null && byId("match-news") !== null) remember(VISITED, here.id);
document.addEventListener("input", (event) => edited.add(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && !notice.hidden && hindrance() === null && stay(), true);
byId("summons-stay").addEventListener("click", stay);
setInterval(tick, 1000);
poll(notice.dataset.source, { everyMs: 4000, use, wanted: () => !isAtMatch() });
