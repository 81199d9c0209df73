// Small forms that choose one action out of a run of like ones.

import { el, format } from "./dom.js";
import { announcementText } from "./words.js";

function form(onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return el("form", { class: "picker", onsubmit }, children);
}

/** A row of numbers and a button that confirms one. `beside` are buttons to put next to it. */
export function numberPicker({ actions, legend, nameOf, confirmText, send, beside }) {
  let picked = actions.length === 1 ? actions[0] : null;
  const confirm = el("button", { type: "submit", class: "button primary", disabled: !picked }, confirmText);
  const choice = (action) => {
    const onchange = () => {
      picked = action;
      confirm.disabled = false;
    };
    const radio = el("input", { type: "radio", name: "number", checked: action === picked, onchange });
    return el("label", { class: "number" }, radio, el("span", {}, nameOf(action)));
  };
  return form(
    () => send(picked),
    el("div", { class: "numbers", role: "radiogroup", "aria-label": legend }, actions.map(choice)),
    el("div", { class: "choices" }, beside, confirm),
  );
}

function stepper(label, step) {
  const value = el("output", {});
  const button = (by, text, name) =>
    el("button", { type: "button", class: "button", "aria-label": format(name, { label }), onclick: () => step(by) }, text);
  const element = el(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    el("span", { "aria-hidden": "true" }, label),
    button(-1, "−", gettext("%(label)s: one fewer")),
    value,
    button(1, "+", gettext("%(label)s: one more")),
  );
  return { element, value };
}

/** Sure tricks and possibles, stepping only through the pairs on offer. */
export function announcementPicker({ actions, send, beside }) {
  let picked = actions[0];
  const confirm = el("button", { type: "submit", class: "button primary" });
  const sure = stepper(gettext("Sure tricks"), (by) => step("sure", "possible", by));
  const possible = stepper(gettext("Possibles"), (by) => step("possible", "sure", by));

  function step(field, other, by) {
    const distance = (action) =>
      Math.abs(action[field] - picked[field]) * 100 + Math.abs(action[other] - picked[other]);
    const onward = actions.filter((action) => (action[field] - picked[field]) * by > 0);
    picked = onward.sort((a, b) => distance(a) - distance(b))[0] ?? picked;
    show();
  }

  function show() {
    sure.value.textContent = picked.sure;
    possible.value.textContent = picked.possible;
    confirm.textContent = format(gettext("Say “%(words)s”"), { words: announcementText(picked) });
  }

  show();
  return form(
    () => send(picked),
    el("div", { class: "steppers" }, sure.element, possible.element),
    el("div", { class: "choices" }, beside, confirm),
  );
}
