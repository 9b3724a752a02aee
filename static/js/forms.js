// Comforts for every form. All of them work without this.

import "./typing.js";

function valuesOf(form, name) {
  const control = form.querySelector(`[name="${name}"]`);
  return !control || control.closest(".field")?.hidden ? [] : new FormData(form).getAll(name);
}

// data-shown-if="name,name… value value…" hides what does not matter to the options chosen.
function showWhatMatters() {
  for (const element of document.querySelectorAll("[data-shown-if]")) {
    const [names, ...values] = element.dataset.shownIf.split(" ");
    const chosen = names.split(",").flatMap((name) => valuesOf(element.closest("form"), name));
    (element.closest(".field") ?? element).hidden = !chosen.some((value) => values.includes(value));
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
