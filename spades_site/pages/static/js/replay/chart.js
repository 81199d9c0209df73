// Each side's score after each hand, as lines. The score sheet beside it has the same figures.

import { el, svg } from "../table/dom.js";
import { number } from "../table/words.js";

const [WIDTH, HEIGHT] = [360, 220];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 12, 12, 26];
const MOST_LABELS = 10;

function ticks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values, 10)];
  const step = [10, 25, 50, 100, 250, 500, 1000].find((size) => (high - low) / size <= 6) ?? 5000;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

export function scoreChart(view) {
  const lines = view.side_names.map((_, side) => [0, ...view.history.map((hand) => hand[side].score)]);
  const levels = ticks(lines.flat());
  const hands = view.history.length;
  const x = (hand) => LEFT + (hand / hands) * (WIDTH - LEFT - RIGHT);
  const y = (score) => TOP + ((levels.at(-1) - score) / (levels.at(-1) - levels[0])) * (HEIGHT - TOP - BOTTOM);
  const level = (score) => [
    svg("line", { class: score ? "level" : "level zero", x1: LEFT, x2: x(hands), y1: y(score), y2: y(score) }),
    svg("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, number(score)),
  ];
  const label = (_, i) =>
    (i + 1) % Math.ceil(hands / MOST_LABELS) === 0 && svg("text", { x: x(i + 1), y: HEIGHT - 6, "text-anchor": "middle" }, i + 1);
  const line = (scores, side) =>
    svg(
      "g",
      { class: `series series-${side}` },
      svg("polyline", { points: scores.map((score, hand) => `${x(hand)},${y(score)}`).join(" ") }),
      scores.map((score, hand) => hand > 0 && svg("circle", { cx: x(hand), cy: y(score), r: 3 })),
    );
  const key = (name, side) =>
    el("li", {}, svg("svg", { class: `series series-${side}`, width: 28, height: 6, "aria-hidden": "true" }, svg("polyline", { points: "0,3 28,3" })), " ", name);
  const picture = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": gettext("Each side's score after each hand") };
  return [
    svg("svg", picture, levels.map(level), view.history.map(label), lines.map(line)),
    el("ul", { class: "plain-list cluster small" }, view.side_names.map(key)),
  ];
}
