// Keeps a page's text in this browser until it is sent, and offers it again after a reload or a closed tab.

import { copiesUnder, dropCopy, keepCopy } from "./drafting/copies.js";
// Loaded beforehand, or a picture that is chosen just before Save would miss it.
import "./editor/pictures.js";

// With `seen`, the site can tell what the text was changed from, and join it with later edits.
const BOXES = ["title", "text", "seen"];

const template = document.querySelector("#page-draft");
const form = template.closest("form");
const boxes = BOXES.map((name) => form.elements[name]).filter(Boolean);
const ownKey = `${template.dataset.key}:${Date.now()}`;

const keep = () => keepCopy(ownKey, { entries: boxes.map(({ name, value }) => [name, value]) });

function offer({ key, values }) {
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("blockquote").textContent = values.get("text");
  notice.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.value === "resume") {
      for (const box of boxes) box.value = values.get(box.name) ?? box.value;
      keep();
    }
    dropCopy(key);
    notice.remove();
  });
  template.before(notice);
}

for (const copy of copiesUnder(template.dataset.key)) {
  const text = copy.values.get("text");
  if (text && text !== form.elements.text.value) offer(copy);
  else dropCopy(copy.key);
}
form.addEventListener("input", keep);
form.addEventListener("submit", () => dropCopy(ownKey));
// A preview or a refusal holds text that is not stored yet.
if (template.dataset.asSent) keep();
