// Lengthens a form's list, such as a sheet's skills, without asking the server.

const NAMING = ["id", "name", "for", "list"];

function addRow(list) {
  const count = list.children.length;
  if (count >= Number(list.dataset.most)) return null;
  const row = list.lastElementChild.cloneNode(true);
  const [last, next] = [count - 1, count].map((place) => `${list.dataset.rows}-${place}-`);
  for (const remark of row.querySelectorAll(".error, .help")) remark.remove();
  for (const element of row.querySelectorAll("*")) {
    element.classList.remove("invalid");
    for (const name of ["aria-invalid", "aria-describedby", "open"]) element.removeAttribute(name);
    for (const name of NAMING.filter((each) => element.hasAttribute(each))) {
      element.setAttribute(name, element.getAttribute(name).replace(last, next));
    }
  }
  const blanks = JSON.parse(list.dataset.blanks);
  for (const control of row.querySelectorAll("[name]")) {
    const blank = blanks[control.name.split(next)[1]];
    if (control.type === "checkbox") control.checked = blank === true;
    else control.value = blank ?? "";
  }
  return list.appendChild(row);
}

const nameBoxOf = (row) => row.querySelector("[name]");

document.addEventListener("click", (event) => {
  const button = event.target.closest('button[name="more"]');
  const list = button?.form.querySelector(`#rows-${button.value}`);
  if (!list?.children.length) return;
  event.preventDefault();
  const row = [...list.children].find((each) => !nameBoxOf(each).value) ?? addRow(list);
  if (row) nameBoxOf(row).focus();
});

// There is always an empty row to go on in.
document.addEventListener("input", ({ target }) => {
  const list = target.closest("[data-rows]");
  if (list && nameBoxOf(list.lastElementChild).value) addRow(list);
});
