// Preselects the browser's time zone in a list of zones that nobody has chosen from yet.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const list of document.querySelectorAll("select[data-guess-zone]")) {
  if (list.value === "UTC" && [...list.options].some((option) => option.value === zone)) {
    list.value = zone;
  }
}
