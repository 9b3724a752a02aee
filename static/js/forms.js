// Comforts for every form. All of them work without this.

function valueOf(form, name) {
  const control = form.elements[name];
  if (!control || control.closest?.(".field")?.hidden) return null;
  return control.type === "checkbox" ? (control.checked ? "on" : "") : control.value;
}

// data-shown-if="name value value…" hides what does not matter to the option chosen.
function showWhatMatters() {
  for (const element of document.querySelectorAll("[data-shown-if]")) {
    const [name, ...values] = element.dataset.shownIf.split(" ");
    const box = element.closest(".field") ?? element;
    box.hidden = !values.includes(valueOf(element.closest("form"), name));
  }
}

showWhatMatters();
document.addEventListener("change", showWhatMatters);
document.addEventListener("htmx:afterSwap", showWhatMatters);
window.addEventListener("pageshow", showWhatMatters);

for (const input of document.querySelectorAll("[data-browser-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select-all]")) target.select();
});

document.querySelector("[aria-invalid]")?.focus();
