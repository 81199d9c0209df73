// A line for each side, hand by hand. A table near each chart has the same figures.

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

/** Each of `lines` has a value for the start of the game, then one for each hand. */
function lineChart({ names, lines, levels, baseline, words, title }) {
  const hands = lines[0].length - 1;
  const x = (hand) => LEFT + (hand / hands) * (WIDTH - LEFT - RIGHT);
  const y = (value) => TOP + ((levels.at(-1) - value) / (levels.at(-1) - levels[0])) * (HEIGHT - TOP - BOTTOM);
  const level = (value) => [
    svg("line", { class: value === baseline ? "level zero" : "level", x1: LEFT, x2: x(hands), y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, words(value)),
  ];
  const label = (_, hand) =>
    hand > 0 && hand % Math.ceil(hands / MOST_LABELS) === 0 && svg("text", { x: x(hand), y: HEIGHT - 6, "text-anchor": "middle" }, hand);
  const line = (values, side) =>
    svg(
      "g",
      { class: `series series-${side}` },
      svg("polyline", { points: values.map((value, hand) => `${x(hand)},${y(value)}`).join(" ") }),
      values.map((value, hand) => hand > 0 && svg("circle", { cx: x(hand), cy: y(value), r: 3 })),
    );
  const key = (name, side) =>
    el("li", {}, svg("svg", { class: `series series-${side}`, width: 28, height: 6, "aria-hidden": "true" }, svg("polyline", { points: "0,3 28,3" })), " ", name);
  const picture = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
  return [
    svg("svg", picture, levels.map(level), lines[0].map(label), lines.map(line)),
    el("ul", { class: "plain-list cluster small" }, names.map(key)),
  ];
}

export function scoreChart(view) {
  const names = view.side_names;
  const lines = names.map((_, side) => [0, ...view.history.map((hand) => hand[side].score)]);
  return lineChart({ names, lines, levels: ticks(lines.flat()), baseline: 0, words: number, title: gettext("Each side's score after each hand") });
}

export function chanceChart(view, chances) {
  const names = view.side_names;
  const lines = names.map((_, side) => chances.map((row) => 100 * row[side]));
  const title = gettext("Each side's chance of winning after each hand");
  return lineChart({ names, lines, levels: [0, 25, 50, 75, 100], baseline: 100 / names.length, words: (value) => `${value}%`, title });
}
