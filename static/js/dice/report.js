// Puts a verdict into words. The sentences come from the page, in the reader's language.

import { Unsound } from "./verifier.js";

export function say(box, code, mark = "", values = {}) {
  const messages = document.querySelector("#dice-messages").content;
  const sentence = messages.querySelector(`[data-code="${code}"]`).textContent.trim();
  const line = box.appendChild(document.createElement("p"));
  line.className = `verdict ${mark}`;
  line.textContent = sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function sayFault(box, error) {
  if (!(error instanceof Unsound)) return say(box, "unreachable");
  say(box, error.fault, "bad");
  if (error.seq !== null) say(box, "first-bad", "", error);
}

export function sayWhole(box, found) {
  say(box, "sound", "good", { records: found.records.length });
  say(box, "counts", "", found.counts);
  sayBreaks(box, found);
}

// What one roll's verdict rests on: the records checked for it, and those that this browser had checked before.
export function sayExtent(box, { records, earlier, earlierTime }) {
  if (!earlier) return say(box, "all-now", "", { records: records.length });
  const date = new Date(earlierTime).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
  say(box, "new-now", "", { records: records.length - earlier });
  say(box, "earlier", "", { records: earlier, date });
}

export function sayBreaks(box, found) {
  if (found.restores.length) say(box, "restored");
  if (found.moves.length) say(box, "moved");
}

export function progressBar(box) {
  const bar = Object.assign(document.createElement("progress"), { value: 0 });
  bar.setAttribute("aria-hidden", "true");
  box.replaceChildren(bar);
  return (done) => (bar.value = done);
}
