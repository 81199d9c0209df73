// The scorecard page: draws all of it from the store whenever something has changed.

import { byId, fill } from "../table/dom.js";
import { board, lastHand, sheet } from "./board.js";
import { newDraft } from "./draft.js";
import { connection, help, notices } from "./notices.js";
import { stage } from "./stages.js";
import { Store } from "./store.js";

const store = new Store(JSON.parse(byId("setup").textContent));
const clock = document.querySelector("[data-round-clock]");

const page = {
  store,
  /** The draft whose answer is awaited. */
  saving: null,
  problem: null,
  refused: null,
  /** Whether the fields for penalties are open, once someone has chosen. */
  unusual: undefined,

  get mayWrite() {
    const { you, match } = store.card;
    return !store.closed && (you.desk || (you.side !== null && match.open && match.status !== "reported"));
  },

  get timeIsUp() {
    return !clock.hidden && clock.dataset.state === "up";
  },

  show({ problem = null, refused = null } = {}) {
    Object.assign(page, { problem, refused });
    draw();
    if (problem) byId("stage").querySelector(".notice.error")?.scrollIntoView({ block: "center" });
  },

  /** `about` is kept with a refusal, for whatever shows it. */
  async act(method, path, body, about = {}) {
    if (page.acting) return;
    page.acting = true;
    document.body.classList.add("busy");
    const error = await store.act(method, path, body);
    page.acting = false;
    document.body.classList.remove("busy");
    page.show(error && { problem: about.beside ? null : error.detail, refused: { ...error, ...about } });
    if (!error && !about.beside) toTop();
  },

  mend(place) {
    store.keep({ draft: newDraft(store, place) });
    page.unusual = undefined;
    page.show();
    toTop();
  },

  closeDraft() {
    store.keep({ draft: null });
    page.unusual = undefined;
    page.show();
    toTop();
  },
};

function toTop() {
  byId("stage-heading").focus({ preventScroll: true });
  scrollTo(0, 0);
}

let drawn;
const facts = () => {
  const { card, online, refusal, closed, clashes, unsent, readAt } = store;
  const minute = card.report?.confirms_in && Math.floor((Date.now() - readAt) / 20_000);
  return JSON.stringify([{ ...card, stamp: null, clock: null }, online, refusal, closed, clashes, unsent, minute, page.timeIsUp]);
};

function draw() {
  const focused = document.activeElement.id;
  const status = connection(page);
  byId("table-name").textContent = store.card.match.table ?? byId("table-name").textContent;
  if (byId("connection").textContent !== status) byId("connection").textContent = status;
  fill(byId("board"), board(store));
  fill(byId("notices"), notices(page));
  fill(byId("stage"), stage(page));
  fill(byId("sheet"), lastHand(store), sheet(page));
  fill(byId("help"), help(page));
  if (focused) byId(focused)?.focus({ preventScroll: true });
  drawn = facts();
}

// Drawing when nothing has changed would swallow a tap, or close the keyboard.
let timed;
function catchUp() {
  if (timed !== store.card) {
    timed = store.card;
    clock.dispatchEvent(new CustomEvent("round-clock:set", { bubbles: true, detail: timed.clock }));
  }
  if (facts() !== drawn) draw();
}

store.addEventListener("change", catchUp);
document.addEventListener("round-clock:up", catchUp);
catchUp();
store.follow();
