// The waiting room: who has sat, and who is still to come.

import { byId, el, fill, icon } from "./dom.js";

function state(seat) {
  if (seat.bot) return el("span", { class: "badge good" }, gettext("Bot"));
  if (seat.sat) return el("span", { class: "badge good" }, gettext("Seated"));
  return el("span", { class: "badge" }, seat.open ? gettext("Open") : gettext("Not here yet"));
}

export function showLobby(view) {
  const hasPartners = view.side_names.length < view.seats.length;
  const line = (seat, index) =>
    el(
      "li",
      { class: `side-${seat.side}` },
      el("span", { class: "avatar", "aria-hidden": "true" }, icon(seat.bot ? "bot" : "person")),
      el(
        "span",
        { class: "who" },
        el("b", {}, seat.name, index === view.seat && ` ${gettext("(you)")}`),
        hasPartners && el("small", {}, view.side_names[seat.side]),
      ),
      state(seat),
    );
  fill(byId("lobby-seats"), view.seats.map(line));
  const mustSit = view.seat !== null && !view.seats[view.seat].sat;
  const anyOpen = view.seats.some((seat) => seat.open);
  byId("sit").hidden = !mustSit;
  byId("lobby-wait").hidden = mustSit;
  for (const offer of document.querySelectorAll("[data-while-open]")) offer.hidden = !anyOpen;
}
