// On every admin page: [data-confirm] asks before a form is sent, and [data-copy] copies a field.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  const field = button && document.getElementById(button.dataset.copy);
  if (!field) return;
  // navigator.clipboard needs HTTPS, and a hall's network has none.
  const wasHidden = field.hidden;
  field.hidden = false;
  field.select();
  if (!document.execCommand("copy")) return;
  field.hidden = wasHidden;
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => { button.textContent = button.dataset.label; }, 2000);
});
