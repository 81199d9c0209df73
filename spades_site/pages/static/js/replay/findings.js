// What a finished review shows: the chance of winning, and the choices that cost most.

import { actionWords } from "../table/action-labels.js";
import { el, fill, format } from "../table/dom.js";
import { chanceChart } from "./chart.js";

const SHOWN = 5;

const percent = (chance, digits = 0) => `${(100 * chance).toFixed(digits)}%`;

export const betterChoice = (mistake, view) =>
  el("span", { class: "better" }, el("span", { class: "badge good" }, gettext("Better")), actionWords(mistake.better, { ...view, phase: mistake.phase }));

function chanceTable(view, chances) {
  const names = view.side_names.map((name) => el("th", { scope: "col", class: "num" }, name));
  const row = (sides, hand) =>
    el("tr", {}, el("th", { scope: "row" }, hand || gettext("Start")), sides.map((chance) => el("td", { class: "num" }, percent(chance))));
  const table = el("table", { class: "data" }, el("thead", {}, el("tr", {}, el("th", { scope: "col" }, gettext("Hand")), names)), el("tbody", {}, chances.map(row)));
  const region = { class: "table-scroll", tabindex: 0, role: "region", "aria-label": gettext("The chance of winning") };
  return el("details", {}, el("summary", {}, gettext("The figures")), el("div", region, table));
}

function mistakeItem(view, mistake) {
  const when = mistake.trick ? gettext("Hand %(hand)s, trick %(trick)s") : gettext("Hand %(hand)s, bidding");
  // Whole numbers would hide a small gap.
  const digits = mistake.cost < 0.02 ? 1 : 0;
  const chances = { made: percent(mistake.chance, digits), better: percent(mistake.better_chance, digits) };
  return el(
    "li",
    {},
    el(
      "a",
      { class: "panel mistake", href: `?hand=${mistake.hand}#move-${mistake.seq}` },
      el(
        "span",
        { class: "cluster spread small" },
        el("span", {}, el("b", {}, view.seats[mistake.seat].name), " ", mistake.stand_in && el("span", { class: "badge accent" }, gettext("Made by a bot"))),
        el("span", { class: "when" }, format(when, mistake)),
      ),
      el("span", { class: "cluster choices-made" }, el("span", { class: "made" }, el("span", { class: "badge" }, gettext("Chosen")), actionWords(mistake.action, { ...view, phase: mistake.phase })), betterChoice(mistake, view)),
      el("span", { class: "small" }, mistake.reason),
      el("span", { class: "small muted" }, format(gettext("Chance of winning the game: %(better)s, rather than %(made)s."), chances)),
    ),
  );
}

function costliest(view, review) {
  const list = el("div", { id: "mistakes", "aria-live": "polite" });
  const option = (seat, index) => el("option", { value: index }, seat.name);
  const whose = el("select", { id: "whose", onchange: show }, el("option", { value: "" }, gettext("Everyone")), view.seats.map(option));
  // Going to another hand loads a new page, which should list the same choices.
  const memory = `spadework.review.${view.id}`;
  whose.value = sessionStorage.getItem(memory) ?? view.seat ?? "";
  function show() {
    sessionStorage.setItem(memory, whose.value);
    const found = review.mistakes.filter(({ seat }) => whose.value === "" || seat === Number(whose.value)).slice(0, SHOWN);
    fill(
      list,
      found.length
        ? el("ol", { class: "plain-list stack" }, found.map((mistake) => mistakeItem(view, mistake)))
        : el("p", { class: "empty" }, gettext("The expert found no bid or play here that clearly cost anything.")),
    );
  }
  show();
  return el("section", {}, el("h3", {}, gettext("The choices that cost most")), el("p", { class: "whose" }, el("label", { for: "whose" }, gettext("Made by")), whose), list);
}

export function findings(view, review) {
  const { chances, judged, not_judged: skipped } = review;
  const weighed = ngettext(
    "The expert bot weighed %(n)s choice, knowing only what that player could see.",
    "The expert bot weighed %(n)s choices, each time knowing only what that player could see.",
    judged,
  );
  const leftOut = ngettext("It left out %(n)s of a kind that it cannot judge.", "It left out %(n)s of kinds that it cannot judge, such as passes and calls.", skipped);
  const chart = chances.length > 1 ? [chanceChart(view, chances), chanceTable(view, chances)] : el("p", {}, gettext("No hand was finished."));
  return [
    el("p", { class: "muted" }, format(weighed, { n: judged }), " ", skipped > 0 && format(leftOut, { n: skipped })),
    el(
      "div",
      { class: "afterwards" },
      el("section", {}, el("h3", {}, gettext("The chance of winning, hand by hand")), el("div", { id: "chances", class: "panel" }, chart)),
      costliest(view, review),
    ),
  ];
}
