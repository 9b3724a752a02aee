// Keeps what is being written in this browser, so that leaving the page loses nothing.

const form = document.querySelector("form.composer");
const FIELDS = ["text", "notes"];

function stored() {
  try {
    return JSON.parse(localStorage.getItem(form.dataset.draftKey));
  } catch {
    return null;
  }
}

function store(draft) {
  try {
    if (draft) localStorage.setItem(form.dataset.draftKey, JSON.stringify(draft));
    else localStorage.removeItem(form.dataset.draftKey);
  } catch {
    // Storage is full or off.
  }
}

function current() {
  const draft = Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
  const recipients = new FormData(form).getAll("recipients");
  return { ...draft, recipients, token: form.elements.token.value };
}

function restore(draft) {
  for (const name of FIELDS) form.elements[name].value = draft[name];
  // A whisper must not come back as a public post.
  for (const box of form.querySelectorAll('[name="recipients"]')) box.checked ||= draft.recipients.includes(box.value);
  for (const fold of form.querySelectorAll("details")) {
    fold.open ||= Boolean(fold.querySelector('[name="recipients"]:checked') || fold.querySelector("textarea")?.value);
  }
}

if (form) {
  const draft = stored();
  if (draft?.token === form.dataset.posted) store(null);
  else if (form.dataset.asSent) store(current());
  else if (draft && (draft.text || draft.notes)) restore(draft);
  form.addEventListener("input", () => store(current()));
  form.addEventListener("submit", () => store(current()));
}
