// Saves what is being written on the server, and keeps it in this browser until the server has it.

const form = document.querySelector("form.composer");
const FIELDS = ["text", "notes", "alias"];
const PAUSE_MS = 1500;
let timer;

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

// `token` names this page, and `over` the page that wrote the server's draft when this one opened.
function current() {
  const sent = new FormData(form);
  const draft = Object.fromEntries([...FIELDS, "token"].map((name) => [name, sent.get(name) ?? ""]));
  return { ...draft, recipients: sent.getAll("recipients"), over: form.dataset.draftToken };
}

function showTrouble(isInTrouble) {
  form.querySelector("#unsaved").hidden = !isInTrouble;
}

async function save() {
  const saved = JSON.stringify(current());
  const body = new FormData(form);
  body.delete("picture");
  const response = await fetch(form.dataset.draftUrl, { method: "POST", body }).catch(() => null);
  showTrouble(response?.status !== 204);
  if (response?.status === 204 && JSON.stringify(stored()) === saved) store(null);
}

function changed() {
  store(current());
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
}

function restore(draft) {
  for (const name of FIELDS) if (form.elements[name]) form.elements[name].value = draft[name] ?? "";
  const { quotation, inherits } = form.dataset;
  if (!draft.text.includes(quotation)) form.elements.text.value = `${draft.text}\n\n${quotation}\n\n`.trimStart();
  // A whisper must not come back as a public post.
  for (const box of inherits ? [] : form.querySelectorAll('[name="recipients"]')) {
    box.checked = draft.recipients.includes(box.value);
  }
  for (const fold of form.querySelectorAll("details")) {
    const ticked = fold.querySelector('[name="recipients"]:checked');
    const typed = fold.querySelector('textarea, [name="alias"]')?.value;
    fold.open ||= Boolean(ticked || typed);
  }
  changed();
}

// Both this device and another went on from the same draft.
function offer(draft) {
  const notice = form.querySelector("#other-draft");
  notice.hidden = false;
  notice.querySelector("button").addEventListener("click", () => {
    const now = current();
    const joined = (name) => `${now[name]}\n\n${draft[name]}`.trim();
    restore({
      ...now,
      text: joined("text"),
      notes: joined("notes"),
      recipients: draft.recipients.length ? draft.recipients : now.recipients,
    });
    notice.hidden = true;
  });
}

if (form) {
  const draft = stored();
  if (draft?.token === form.dataset.posted) store(null);
  else if (form.dataset.asSent) changed();
  else if (draft && [draft.token, draft.over].includes(form.dataset.draftToken)) restore(draft);
  else if (draft?.text || draft?.notes) offer(draft);
  form.addEventListener("input", changed);
  form.addEventListener("submit", () => {
    // A save that arrived after the post would bring its text back.
    clearTimeout(timer);
    store(current());
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status && showTrouble(!detail.successful));
  document.addEventListener("htmx:sendError", () => showTrouble(true));
}
