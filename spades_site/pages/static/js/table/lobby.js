// The waiting room: who has sat, and who is still to come.

import { byId, el, fill, format, icon } from "./dom.js";

function state(seat, isMine) {
  if (seat.bot) return el("span", { class: "badge good" }, gettext("Bot"));
  if (seat.sat) return el("span", { class: "badge good" }, gettext("Seated"));
  if (isMine) return el("span", { class: "badge" }, gettext("Not seated"));
  return el("span", { class: "badge" }, seat.open ? gettext("Open") : gettext("Not here yet"));
}

const partnerOf = (view, seat) => view.seats.find((other) => other !== seat && other.side === seat.side);

function sideLine(view, seat) {
  const partner = partnerOf(view, seat);
  if (partner.open) return !seat.open && gettext("Needs a partner");
  return seat.open ? format(gettext("Partner of %(name)s"), partner) : view.side_names[seat.side];
}

/** Someone who is joining may choose among the sides that have room. */
function offerSeats(view) {
  const select = byId("join-seat");
  const open = view.seats.filter((seat) => seat.open);
  const choices = open.filter((seat) => seat === open.find((other) => other.side === seat.side));
  const option = (seat) => {
    const partner = partnerOf(view, seat);
    const words = partner.open ? gettext("On an empty side") : format(gettext("With %(name)s"), partner);
    return el("option", { value: view.seats.indexOf(seat) }, words);
  };
  const chosen = select.value;
  fill(select, el("option", { value: "" }, gettext("In any open seat")), choices.map(option));
  if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  byId("join-choice").hidden = choices.length < 2;
}

/** `isSitting` while the page is taking the seat without being asked. */
export function showLobby(view, isSitting) {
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
        hasPartners && el("small", {}, sideLine(view, seat)),
      ),
      state(seat, index === view.seat),
    );
  fill(byId("lobby-seats"), view.seats.map(line));
  if (hasPartners && byId("join-seat")) offerSeats(view);
  const mustSit = !isSitting && view.seat !== null && !view.seats[view.seat].sat;
  const anyOpen = view.seats.some((seat) => seat.open);
  byId("sit").hidden = !mustSit;
  byId("lobby-wait").hidden = mustSit;
  for (const offer of document.querySelectorAll("[data-while-open]")) offer.hidden = !anyOpen;
}
