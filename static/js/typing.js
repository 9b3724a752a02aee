// Keeps what is typed in a page's form through a link in it, a change of language, and signing in again.

const KEY = `typed:${location.pathname}`;
const form = document.querySelector("#page-form");

// `seen` goes with the values: it says what they were changed from.
function isKept({ name, type }) {
  return name && (type === "hidden" ? name.endsWith("seen") : !["password", "file", "submit"].includes(type));
}

function restore(typed) {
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
  form.append(button);
  form.requestSubmit(button);
}

if (form) {
  const typed = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  if (typed) restore(JSON.parse(typed));

  for (const link of form.querySelectorAll("[data-takes-typing]")) link.addEventListener("click", redrawAtLink);

  document.querySelector("[data-keeps-typing]")?.addEventListener("submit", () => {
    const values = new FormData(form);
    const names = [...form.elements].filter(isKept).map(({ name }) => name);
    sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(names.map((name) => [name, values.getAll(name)]))));
  });
}

// Signing in, in another tab, changes the token that this page was drawn with.
document.querySelector("[data-newest-login]")?.addEventListener("submit", ({ target }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) target.elements.csrfmiddlewaretoken.value = token[1];
});
