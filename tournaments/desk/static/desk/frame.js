// The frame around every admin page. Unfold draws some of its controls as plain elements that
// answer only to a click, so here they become buttons for the keyboard and for screen readers.

document.addEventListener("DOMContentLoaded", () => {
  const clickable = (action, within = "") => `${within} [x-on\\:click^="${action}"]`;
  const sidebar = "#nav-sidebar";
  const openSidebar = clickable("sidebarMobileOpen", "#header-inner");
  const closeSidebar = clickable("sidebarMobileOpen", sidebar);
  const userMenu = clickable("openUserLinks");
  const filters = clickable("filterOpen = true");

  // `state` is Unfold's name for whether it is open, and `next` is where the focus then goes.
  const controls = [
    { selector: clickable("sidebarDesktopOpen"), label: gettext("Menu"), state: "sidebarDesktopOpen" },
    { selector: openSidebar, label: gettext("Menu"), state: "sidebarMobileOpen", next: closeSidebar },
    { selector: closeSidebar, label: gettext("Close the menu"), next: openSidebar },
    { selector: userMenu, state: "openUserLinks", next: clickable("switchTheme") },
    { selector: clickable("switchTheme") },
    { selector: filters, state: "filterOpen", next: "#changelist-filter a" },
  ];
  // Long enough for what was opened to have been drawn.
  const SHOWN_MS = 100;

  for (const { selector, label, state, next } of controls) {
    for (const control of document.querySelectorAll(selector)) {
      control.classList.add("desk-control");
      control.setAttribute("role", "button");
      control.tabIndex = 0;
      if (label) control.setAttribute("aria-label", label);
      if (state) control.setAttribute("x-bind:aria-expanded", state);
      control.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        control.click();
        if (next) setTimeout(() => document.querySelector(next)?.focus(), SHOWN_MS);
      });
    }
  }

  document.querySelector(sidebar)?.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    const open = [userMenu, openSidebar].map((each) => document.querySelector(each)).find((each) => each?.ariaExpanded === "true");
    open?.click();
    open?.focus();
  });

  document.getElementById("changelist-filter")?.addEventListener("keydown", (event) => {
    if (event.key === "Escape") document.querySelector(filters).focus();
  });

  // An icon is a word in a special font, which would be read out before the label beside it.
  for (const icon of document.querySelectorAll(`:is(${sidebar} :is(a, button), .desk-control) .material-symbols-outlined`)) {
    icon.setAttribute("aria-hidden", "true");
  }

  // On a phone the tabs are one row that scrolls, and the current one may be far along it.
  const tab = document.querySelector(".desk-tabs [aria-current]");
  if (tab) {
    const [own, row] = [tab, tab.parentElement].map((each) => each.getBoundingClientRect());
    tab.parentElement.scrollLeft += own.left - row.left - (row.width - own.width) / 2;
  }
});
