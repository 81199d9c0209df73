// Starts the table: views come from the connection, through the pacer, to whichever screen fits.

import { keepAwake, setMyTurn, sound } from "./attention.js";
import { showBanners } from "./banners.js";
import { Board } from "./board.js";
import { setServerTime } from "./clock.js";
import { narrate, remark } from "./commentary.js";
import { rememberCommitment } from "./commitments.js";
import { Connection } from "./connection.js";
import { holdOpen, wireDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { showLobby } from "./lobby.js";
import { onOptionsChange } from "./options.js";
import { Pacer } from "./pacer.js";
import { showHint, showTracker } from "./practice.js";
import { iWon, showEnding, showLastTrick, showSheet, showSummary } from "./results.js";

const SUMMARY_MS = 8000;

const root = byId("table");
const first = JSON.parse(byId("initial-view").textContent);
const board = new Board(send);
const pacer = new Pacer(first, show);
const connection = new Connection(first, { onView, onRefusal, onLink, onShutOut: () => location.reload() });

// The `seq` at which a move was sent, until the server has answered it.
let sentAt = null;
let isSitting = (first.practice || "sitsAtOnce" in root.dataset) && first.status === "waiting" && first.seats[first.seat]?.sat === false;

function screenOf(view) {
  if (view.status === "abandoned" || view.status === "finished") return "ending";
  return view.phase === "waiting" ? "lobby" : "board";
}

function draw(step) {
  const answered = sentAt === null || step.frame.seq > sentAt;
  const mayAct = answered && step.frame.status === "playing";
  // A hand's last cards are shown in frames that keep the old `seq`, well after the answer came.
  const sending = !answered && pacer.target.seq <= sentAt;
  const view = mayAct ? step.frame : { ...step.frame, legal: [], prompt: "", sending };
  const screen = screenOf(view);
  const arriving = byId(screen).hidden;
  for (const id of ["lobby", "board", "ending"]) byId(id).hidden = id !== screen;
  byId("scoreboard").hidden = screen !== "board";

  if (screen === "board") board.show({ ...step, frame: view });
  else if (screen === "lobby") showLobby(view, isSitting);
  else showEnding(view);
  if (screen === "ending" && arriving) {
    byId("ending-title").focus();
    if (iWon(view)) sound("win");
  }
  showBanners(pacer.target);
  byId("claim").hidden = !(view.legal.length && view.rest_are_mine && view.hand.length > 1);
  byId("practice").hidden = !view.practice || view.seat === null;
  byId("ask-hint").disabled = !view.legal.length;
  byId("watching").hidden = screen !== "board" || view.seat !== null;
  setMyTurn(view.legal.length > 0);
  keepAwake(screen !== "ending");
  Object.assign(root.dataset, {
    status: view.status,
    phase: view.phase,
    seq: view.seq,
    hand: view.hand_number ?? 0,
    tricks: view.tricks?.length ?? 0,
    standIns: view.seats.filter((seat) => seat.stand_in).length,
    myTurn: view.legal.length > 0,
  });
}

const redraw = () => draw({ kind: "arrive", frame: pacer.shown });

function show(step) {
  draw(step);
  narrate(step);
  if (step.kind === "play") sound("card");
  if (step.kind === "collect") sound("trick");
  if (step.kind !== "summary" || document.hidden) return null;
  showSummary(step.frame, pacer.target.phase === "over");
  // Only a practice game waits for its player; anywhere else the next hand is already under way.
  const { practice, seat, deadline } = pacer.target;
  return holdOpen(byId("summary"), practice && seat !== null && !deadline ? null : SUMMARY_MS);
}

function answerTurn(deliver) {
  for (const message of document.querySelectorAll(".banner.passing")) message.remove();
  sentAt = pacer.shown.seq;
  deliver(sentAt);
  redraw();
}

function send(action) {
  answerTurn((seq) => connection.move(seq, action));
}

function onView(view) {
  // The whole page, its chat included, is made for one seat. The new page says what happened.
  if (view.seat !== first.seat && view.seq > first.seq) return location.reload();
  setServerTime(view.now);
  pacer.aimAt(view);
}

function onRefusal(sentence) {
  sentAt = null;
  isSitting = false;
  redraw();
  remark(sentence, true);
  Object.assign(byId("lobby-error"), { textContent: sentence, hidden: false });
}

function onLink(isUp) {
  byId("offline").hidden = isUp;
}

wireDialogs({
  sheet: () => showSheet(pacer.shown),
  "last-trick": () => showLastTrick(pacer.shown),
  hint: () => showHint(pacer.shown, send),
  tracker: () => showTracker(pacer.shown),
});
onOptionsChange(redraw);
const PRESSES = {
  sit: () => connection.sit(),
  claim: () => answerTurn((seq) => connection.claim(seq)),
  concede: () => connection.concede(),
  "play-on": () => connection.playOn(),
};
for (const button of document.querySelectorAll("[data-does]")) button.addEventListener("click", PRESSES[button.dataset.does]);
rememberCommitment(first);
setServerTime(first.now);
redraw();
if (isSitting) connection.sit();
