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

// data-suggests="name value" on an option fills the box with that name beside it, as a skill does its trait.
function followSuggestion({ target }) {
  const options = [...(target.list ?? target).options ?? []];
  const chosen = options.find(({ value }) => value.toLowerCase() === target.value.trim().toLowerCase());
  const [name, value] = chosen?.dataset.suggests?.split(" ") ?? [];
  if (name) target.form.elements[target.name.replace(/[^-]+$/, name)].value = value;
}

// htmx draws a part anew, and its folds should stay as they were left.
let openFolds = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  openFolds = [...detail.target.querySelectorAll("details[id][open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of openFolds.splice(0)) document.getElementById(id)?.setAttribute("open", "");
});

if (document.querySelector("[data-rows]")) import("./rows.js");
if (document.querySelector("input[data-follows-readers]")) import("./readers.js");

showWhatMatters();
document.addEventListener("input", followSuggestion, { capture: true });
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
