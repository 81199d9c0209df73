// Asks for the game's review, and follows its progress until there are findings to show.

import { byId, fill, format } from "../table/dom.js";
import { findings } from "./findings.js";

const POLL_MS = 1000;

/** `onDone` is given the finished review. */
export function wireReview(view, first, onDone) {
  const [root, button, trouble] = ["review", "ask-review", "review-trouble"].map(byId);

  function show(review) {
    const { status, hands, hands_done: done } = review;
    byId("review-offer").hidden = status !== "not_asked" && status !== "failed";
    byId("review-progress").hidden = status !== "working";
    Object.assign(trouble, { textContent: review.detail, hidden: !review.detail });
    if (status === "working") {
      if (done) Object.assign(byId("review-bar"), { max: hands, value: done });
      byId("review-stage").textContent = done
        ? format(gettext("Studied %(done)s of %(hands)s hands…"), { done, hands })
        : gettext("The expert bot takes several seconds over each hand. You can leave this page and come back.");
      setTimeout(async () => show((await request("GET")).review ?? review), POLL_MS);
    } else if (status === "done") {
      fill(byId("review-findings"), findings(view, review));
      onDone(review);
    }
  }

  async function request(method) {
    try {
      const response = await fetch(`/api/v1/games/${view.id}/review/`, { method, headers: { "X-CSRFToken": root.dataset.csrfToken } });
      const answer = await response.json();
      return response.ok ? { review: answer } : answer;
    } catch {
      return { detail: gettext("The server did not answer. Try again in a moment.") };
    }
  }

  button?.addEventListener("click", async () => {
    button.disabled = true;
    const { review, detail } = await request("POST");
    button.disabled = false;
    show(review ?? { ...first, detail });
    if (review) byId("review-title").focus();
  });
  show(first);
}
