// Wraps the selected text in a button's marks.

const toolbar = document.querySelector(".toolbar");

toolbar?.addEventListener("click", ({ target }) => {
  const { before, after } = target.closest("[data-before]")?.dataset ?? {};
  if (!before) return;
  const box = toolbar.closest("form").elements.text;
  const { selectionStart: start, selectionEnd: end } = box;
  const marked = before + box.value.slice(start, end) + after;
  box.focus();
  // Only the older command can be undone.
  if (!document.execCommand("insertText", false, marked)) box.setRangeText(marked, start, end);
  // A whisper first needs its names, just after the equals sign.
  const from = start + before.length - (before.endsWith("=]") ? 1 : 0);
  box.setSelectionRange(from, before.endsWith("=]") ? from : end + before.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
