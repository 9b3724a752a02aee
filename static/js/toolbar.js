// The story's box: its buttons, and whatever is pasted or dropped into it. The heavier parts load when first needed.

import { replaceSelection } from "./editor/inserting.js";

const HAS_FORMATTING = /<(b|strong|i|em|u|s|li|a|h[1-6]|table|blockquote)\b|font-(weight|style)|mso-list/i;

const toolbar = document.querySelector(".toolbar");
const form = toolbar?.closest("form");
const box = form?.elements.text;

// Wraps the selected text in a button's marks.
toolbar?.addEventListener("click", ({ target }) => {
  const { before, after } = target.closest("[data-before]")?.dataset ?? {};
  if (!before) return;
  const { selectionStart: start, selectionEnd: end } = box;
  replaceSelection(box, before + box.value.slice(start, end) + after);
  // A whisper first needs its names, just after the equals sign.
  const from = start + before.length - (before.endsWith("=]") ? 1 : 0);
  box.setSelectionRange(from, before.endsWith("=]") ? from : end + before.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

async function addPictures(files, place) {
  (await import("./editor/pictures.js")).addPictures(form, files, place);
}

async function pasteFormatted(html, plain) {
  const markup = await import("./editor/pasting.js").then(({ asMarkup }) => asMarkup(html)).catch(() => "");
  // Without the library, or with nothing to keep, it is an ordinary paste.
  replaceSelection(box, markup || plain);
}

box?.addEventListener("paste", (event) => {
  const [html, plain] = ["text/html", "text/plain"].map((type) => event.clipboardData.getData(type));
  const files = [...event.clipboardData.files];
  // A word processor adds a picture of the text that was copied, and a browser the address of a picture.
  const isPicture = files.length > 0 && !html.replace(/<[^>]*>/g, "").trim();
  if (!isPicture && !HAS_FORMATTING.test(html)) return;
  event.preventDefault();
  if (isPicture) addPictures(files, "caret");
  else pasteFormatted(html, plain);
});

form?.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
form?.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  addPictures([...event.dataTransfer.files], "caret");
});

// The draft takes one attached picture. Any more go into the text, as do those of an edit.
form?.addEventListener("change", ({ target }) => {
  if (target.name !== "picture" || !target.files.length) return;
  if (target.files.length === 1 && form.elements.attached?.checked === false) return;
  const files = [...target.files];
  target.value = "";
  addPictures(files, "end");
}, { capture: true });

box?.addEventListener("focus", async () => (await import("./editor/names.js")).offerNames(form), { once: true });
