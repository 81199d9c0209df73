// Putting entries in order: by dragging a handle, with the arrows, or by typing a seed.

const list = document.getElementById("seeds");
const form = document.getElementById("seeding");
const rows = list ? [...list.children] : [];
const EDGE = 90;

function move(row, wanted) {
  const from = rows.indexOf(row);
  const to = Math.max(0, Math.min(rows.length - 1, wanted));
  // The other rows move around it, so that it keeps the focus and the pointer.
  if (to < from) row.after(...rows.slice(to, from));
  else row.before(...rows.slice(from + 1, to + 1));
  rows.splice(from, 1);
  rows.splice(to, 0, row);
  for (let at = Math.min(from, to); at <= Math.max(from, to); at++) {
    rows[at].querySelector("input").value = at + 1;
  }
  if (to === from) return;
  form.elements.order.value = rows.map((each) => each.dataset.id).join(",");
  form.querySelector("[data-unsaved]").hidden = false;
  document.getElementById("seed-moved").textContent = `${row.querySelector("strong").textContent}: ${to + 1}`;
}

function drag(handle, pointer) {
  const row = handle.closest("li");
  const done = new AbortController();
  const { signal } = done;
  let y = pointer.clientY;

  function place() {
    const at = Math.floor((y - list.getBoundingClientRect().top) / row.offsetHeight);
    if (at !== rows.indexOf(row)) move(row, at);
  }
  function scrollAtTheEdges() {
    if (signal.aborted) return;
    const beyond = Math.min(0, y - EDGE) || Math.max(0, y - (window.innerHeight - EDGE));
    if (beyond) {
      window.scrollBy(0, beyond / 4);
      place();
    }
    requestAnimationFrame(scrollAtTheEdges);
  }

  handle.setPointerCapture(pointer.pointerId);
  row.classList.add("dragged");
  handle.addEventListener("pointermove", (event) => { y = event.clientY; place(); }, { signal });
  handle.addEventListener("lostpointercapture", () => { row.classList.remove("dragged"); done.abort(); }, { signal });
  scrollAtTheEdges();
}

list?.addEventListener("pointerdown", (event) => {
  if (!event.target.matches(".desk-handle") || event.button) return;
  event.preventDefault();
  drag(event.target, event);
});
list?.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const row = target.closest("li");
  move(row, rows.indexOf(row) + Number(target.dataset.step));
  row.scrollIntoView({ block: "nearest" });
});
list?.addEventListener("change", ({ target }) => {
  const row = target.closest("li");
  const seed = Number.parseInt(target.value, 10);
  move(row, Number.isNaN(seed) ? rows.indexOf(row) : seed - 1);
});
