// Keeps what is typed in a page's forms through a link in one, a change of language, and signing in again.

const KEY = `typed:${location.pathname}`;

function isTyped({ name, type, readOnly }) {
  return name && !readOnly && !["hidden", "password", "file", "submit"].includes(type);
}

// Some hidden boxes go with the values: they say what those were changed from, or which turn they were for.
const isKept = (control) =>
  isTyped(control) || (control.type === "hidden" && /seen$|^round$|^turn-/.test(control.name));

// A post's form has its draft instead.
const forms = [...document.querySelectorAll("main form")].filter((form) =>
  [...form.elements].some(isTyped) && !form.matches("[data-draft-url]") && !form.querySelector("[data-draft-url]")
);

function valuesOf(form) {
  const values = new FormData(form);
  return Object.fromEntries([...form.elements].filter(isKept).map(({ name }) => [name, values.getAll(name)]));
}

function restore(form, typed = {}) {
  for (const control of [...form.elements].filter(isKept)) {
    if (!(control.name in typed)) continue;
    if (["checkbox", "radio"].includes(control.type)) control.checked = typed[control.name].includes(control.value);
    else control.value = typed[control.name][0] ?? "";
  }
}

// Sends the form to the link's address, only to be drawn there.
function redrawAtLink(click) {
  click.preventDefault();
  const button = Object.assign(document.createElement("button"), { name: "redraw", value: "1", hidden: true });
  button.formAction = click.currentTarget.href;
  const form = click.currentTarget.closest("form");
  form.append(button);
  form.requestSubmit(button);
}

function takeKept() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    sessionStorage.removeItem(KEY);
    return kept;
  } catch {
    // Storage is off.
    return [];
  }
}

const kept = takeKept();
forms.forEach((form, place) => restore(form, kept[place]));

for (const link of document.querySelectorAll("form [data-takes-typing]")) link.addEventListener("click", redrawAtLink);

document.querySelector("[data-keeps-typing]")?.addEventListener("submit", () => {
  if (forms.length) sessionStorage.setItem(KEY, JSON.stringify(forms.map(valuesOf)));
});

// Signing in, in another tab, changes the token that this page was drawn with.
document.querySelector("[data-newest-login]")?.addEventListener("submit", ({ target }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) target.elements.csrfmiddlewaretoken.value = token[1];
});
