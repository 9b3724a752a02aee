// This browser's copies of drafts that the server may not have. Each page keeps its own, under the form's key.
// A copy has the form's `entries`, and `sent` if the form was submitted with them.

export function keepCopy(key, copy) {
  try {
    localStorage.setItem(key, JSON.stringify(copy));
  } catch {
    // Storage is full or off.
  }
}

export function dropCopy(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is off.
  }
}

// Release 0.1.0 stored a few boxes by name.
function entriesOf(copy) {
  if (copy.entries) return copy.entries;
  const boxes = ["text", "notes", "alias", "token"].map((name) => [name, copy[name] ?? ""]);
  return [...boxes, ["draft_page", copy.token], ...copy.recipients.map((tick) => ["recipients", tick])];
}

export function copiesUnder(formKey) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(formKey)).map((key) => {
      const copy = JSON.parse(localStorage.getItem(key));
      return { key, sent: Boolean(copy.sent), values: new URLSearchParams(entriesOf(copy)) };
    });
  } catch {
    return [];
  }
}
