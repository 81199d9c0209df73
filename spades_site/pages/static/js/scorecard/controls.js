// The scorecard's controls. Each has an id, by which it gets the focus back after a redraw.

import { byId, el, format } from "../table/dom.js";

export const say = (text) => (byId("said").textContent = text);

export const button = (id, text, onclick, kind = "") =>
  el("button", { id, type: "button", class: `button large wide ${kind}`, onclick }, text);

export const notice = (kind, ...children) =>
  el("div", { class: `notice stack ${kind}`, role: kind === "error" ? "alert" : "status" }, children);

export const panel = (heading, ...children) =>
  el("section", { class: "panel stack" }, el("h2", { id: "stage-heading", tabindex: "-1" }, heading), children);

export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, step) => low + step);

/** `name` is the label in full, for those who cannot see which side it stands under. */
export function stepper({ id, label, hint, name = label, values, value, words = String, onchange }) {
  const at = values.indexOf(value);
  const step = (suffix, sign, to, text) =>
    el(
      "button",
      {
        id: `${id}-${suffix}`,
        type: "button",
        "aria-label": format(text, { name }),
        "aria-disabled": String(to === undefined),
        onclick() {
          if (to === undefined) return;
          say(`${name}: ${words(to)}`);
          onchange(to);
        },
      },
      sign,
    );
  return el(
    "div",
    { class: "stepper", role: "group", "aria-label": name },
    el("span", { class: "stepper-label" }, label, hint && el("small", {}, hint)),
    step("less", "−", values[at - 1], gettext("%(name)s: one less")),
    el("span", { id, class: typeof value === "string" ? "stepper-value worded" : "stepper-value" }, words(value)),
    step("more", "+", values[at + 1], gettext("%(name)s: one more")),
  );
}

export function tick(id, label, checked, onchange) {
  const box = el("input", { id, type: "checkbox", checked: Boolean(checked), onchange: () => onchange(box.checked) });
  return el("label", { class: "tick-box" }, box, label);
}

/** `options` are pairs of a value and its label. */
export function choice(id, legend, options, chosen, onchange) {
  const option = ([value, label], index) =>
    el(
      "label",
      { class: "tick-box" },
      el("input", { id: `${id}-${index}`, type: "radio", name: id, checked: value === chosen, onchange: () => onchange(value) }),
      label,
    );
  return el("fieldset", {}, el("legend", {}, legend), el("div", { class: "tick-boxes" }, options.map(option)));
}

export function typed(id, label, attributes, oninput) {
  const input = el("input", { id, autocomplete: "off", ...attributes, oninput: () => oninput(input.value) });
  return el("div", {}, el("label", { for: id }, label), input);
}
