// Bring the open tab, the chosen round and the highlighted entry into view when a page opens.

function centre(scroller, element, { across }) {
  const [outer, inner] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  scroller.scrollBy(
    across ? inner.left + inner.width / 2 - (outer.left + outer.width / 2) : 0,
    inner.top + inner.height / 2 - (outer.top + outer.height / 2),
  );
}

for (const current of document.querySelectorAll("nav[data-scrolls] [aria-current]")) {
  centre(current.parentElement, current, { across: true });
}

const found = location.hash === "#found";
// In a bracket, the last box with the entry in it is the match that matters now.
for (const half of document.querySelectorAll(".bracket-scroll")) {
  const latest = [...half.querySelectorAll("rect.followed")].at(-1);
  if (latest) centre(half, latest, { across: found || !location.search.includes("round=") });
}

// In the seating, start at the round that is being played.
const due = ":is(.due, .live)";
const byRound = (one, other) => one.parentElement.cellIndex - other.parentElement.cellIndex;
const sitting =
  document.querySelector(`.seating .followed ${due}`) ?? [...document.querySelectorAll(`.seating ${due}`)].sort(byRound)[0];
if (sitting) {
  const names = sitting.closest("tr").firstElementChild.getBoundingClientRect();
  sitting.closest(".table-scroll").scrollBy(sitting.getBoundingClientRect().left - names.right - 4, 0);
}

if (found) {
  const inBracket = [...document.querySelectorAll("rect.followed")].at(-1);
  (inBracket ?? document.querySelector(".followed"))?.scrollIntoView({ block: "center" });
  history.replaceState(null, "", location.pathname + location.search);
}
