// The replay page: steps through the moments of one hand, which the server has worked out.

import { byId, el, fill, format } from "../table/dom.js";
import { scoreSheet, verdict } from "../table/results.js";
import { scoreChart } from "./chart.js";
import { check } from "./check.js";
import { betterChoice } from "./findings.js";
import { layout } from "./layout.js";
import { wireReview } from "./review.js";

const { view, moments, review } = JSON.parse(byId("replay-data").textContent);
const slider = byId("position");
const last = moments.length - 1;
const trickEnds = moments.flatMap((moment, i) => (moment.taker !== null && moment.seat !== null ? [i] : []));

let at = 0;
let mistakes = [];

const MOVES = {
  back: () => at - 1,
  forward: () => at + 1,
  "trick-back": () => trickEnds.findLast((i) => i < at) ?? 0,
  "trick-forward": () => trickEnds.find((i) => i > at) ?? last,
};

function go(index) {
  at = Math.max(0, Math.min(last, index));
  const moment = moments[at];
  const mistake = mistakes.find(({ seq }) => seq === moment.seq);
  fill(byId("layout"), layout(view, moment, mistake?.better.card));
  const mark = moment.by_stand_in && el("span", { class: "badge accent" }, gettext("Made by a bot"));
  const advice = mistake && [betterChoice(mistake, view), el("span", { class: "why" }, mistake.reason)];
  fill(byId("caption"), moment.text, " ", mark, advice);
  slider.value = at;
  slider.setAttribute("aria-valuetext", format(gettext("Step %(at)s of %(last)s"), { at, last }));
  markInList();
}

function markInList() {
  const list = byId("steps");
  const step = list.querySelector(`[data-step="${at}"]`);
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  step.setAttribute("aria-current", "step");
  // scrollIntoView would move the page too, away from the cards.
  const lowest = step.offsetTop + 2 * step.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(step.offsetTop, Math.max(list.scrollTop, lowest));
}

/** A review's links end in `#move-17`, with that move's number in the record. */
function goToLinkedMove(hash) {
  const index = moments.findIndex(({ seq }) => hash === `#move-${seq}`);
  if (index < 0) return false;
  go(index);
  byId("caption").focus({ preventScroll: true });
  byId("stage").scrollIntoView({ block: "start" });
  return true;
}

function wireSteps() {
  slider.max = last;
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of document.querySelectorAll("[data-move], [data-step]")) {
    button.addEventListener("click", () => {
      go(MOVES[button.dataset.move]?.() ?? Number(button.dataset.step));
      byId("stage").scrollIntoView({ block: "nearest" });
    });
  }
  addEventListener("keydown", (event) => {
    const move = { ArrowLeft: MOVES.back, ArrowRight: MOVES.forward }[event.key];
    const usesArrows = event.target.closest("input, .table-scroll") || event.altKey || event.metaKey;
    if (move && !usesArrows) go(move());
  });
  byId("review").addEventListener("click", (event) => {
    const link = event.target.closest("a.mistake");
    if (link && goToLinkedMove(link.hash)) event.preventDefault();
  });
  go(0);
}

byId("verdict").textContent = verdict({ ...view, seat: null });
byId("check").addEventListener("click", () => check(view));
if (moments.length) wireSteps();
if (view.history.length) {
  fill(byId("score-sheet"), scoreSheet(view));
  fill(byId("chart"), scoreChart(view));
}
wireReview(view, review, (done) => {
  mistakes = done.mistakes;
  go(at);
});
goToLinkedMove(location.hash);
