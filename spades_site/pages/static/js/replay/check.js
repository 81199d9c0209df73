// The button that checks the deal, and its report.

import { rememberedCommitment } from "../table/commitments.js";
import { byId, el, fill } from "../table/dom.js";
import { checkDeals } from "./deals.js";

const notice = (mood, text) => el("p", { class: `notice ${mood}` }, text);

function report(record, view) {
  const seenEarlier = rememberedCommitment(view.id);
  const findings = checkDeals(record, seenEarlier);
  const line = ({ ok, text }) =>
    el("li", {}, el("span", { class: `badge ${ok ? "good" : "bad"}` }, ok ? gettext("OK") : gettext("Failed")), " ", text);
  return [
    findings.every((finding) => finding.ok)
      ? notice("success", gettext("The deal checks out."))
      : notice("error", gettext("The deal does not check out. Download the record, and show it to the organizer.")),
    el("ul", { class: "plain-list findings" }, findings.map(line)),
    !seenEarlier && el("p", { class: "muted small" }, gettext("This browser was not at the table, so it cannot tell that the fingerprint was the same then.")),
    view.hand_number > record.hands.length && el("p", { class: "muted small" }, gettext("The hand that was not finished is not in the record, and was not checked.")),
  ];
}

export async function check(view) {
  const result = fill(byId("check-result"), el("p", { class: "muted" }, gettext("Checking…")));
  const response = await fetch(byId("download").href).catch(() => null);
  if (!response?.ok) return fill(result, notice("warning", gettext("The record could not be fetched. Try again in a moment.")));
  try {
    return fill(result, report(await response.json(), view));
  } catch {
    return fill(result, notice("error", gettext("The record is damaged, so the deal does not check out.")));
  }
}
