// Changes a box's text as typing would.

export function replaceSelection(box, text) {
  box.focus();
  // Only the older command can be undone.
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
