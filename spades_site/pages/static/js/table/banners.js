// The notices above the table: a pause, a missed turn, a seat to take, and offers to concede.

import { byId, format } from "./dom.js";

export function showBanners(view) {
  const me = view.seats[view.seat];
  const inGame = Boolean(me) && view.phase !== "waiting" && ["playing", "paused"].includes(view.status);
  const contending = inGame && !view.conceded.includes(me.side);
  const partners = view.seats.filter((seat) => seat !== me && seat.side === me?.side && (seat.stand_in || !seat.bot));
  const shown = {
    paused: view.pause !== null,
    "stand-in": contending && me.stand_in,
    "timed-out": contending && me.timed_out && !me.stand_in,
    substitute: contending && !me.sat && !me.stand_in,
    "i-concede": contending && me.conceding,
    "partner-concedes": contending && !me.conceding && partners.some((seat) => seat.conceding),
    conceded: inGame && !contending,
    "may-concede": contending && !me.conceding,
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  // Writing the same words again would have them read aloud again.
  const reason = view.pause?.reason ? format(gettext("The reason: %(reason)s"), view.pause) : "";
  if (byId("pause-reason").textContent !== reason) byId("pause-reason").textContent = reason;
  byId("concede-terms").textContent = partners.every((seat) => seat.conceding)
    ? gettext("Your side loses this game at once. That cannot be undone.")
    : gettext("Your side loses this game if your partner agrees. Until then play goes on, and you can take the offer back.");
}
