// In a frame, another stage or round of the same page opens in place. Every other link opens a new
// tab, because the rest of the site refuses to be framed.

const wholePage = document.querySelector("[data-whole-page]").dataset.wholePage;

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!link) return;
  const address = new URL(link.getAttribute("href"), location.href);
  if (address.pathname === location.pathname) return;
  event.preventDefault();
  if (address.pathname === wholePage) location.replace(location.pathname + address.search);
  else open(address, "_blank", "noopener");
});
