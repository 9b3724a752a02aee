// Pictures that go into the text. A stand-in holds each one's place while it is sent, since its writer goes on typing.

import { showAttached, withPicture } from "../drafting/picture.js";
import { isOnlyWhispers, withEnding } from "../drafting/whispers.js";
import { replaceSelection } from "./inserting.js";

const status = document.querySelector("#editor");
const waiting = new Set();
let queue = Promise.resolve();
let count = 0;
let heldSubmit = null;

function say(message, isFault = false) {
  Object.assign(status, { textContent: message, hidden: !message, className: isFault ? "caution" : "help" });
}

const changed = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

function holdPlace(form, standIns, place) {
  const { text, attached } = form.elements;
  const atCaret = text.value.slice(0, text.selectionStart) + standIns + text.value.slice(text.selectionEnd);
  // Beside a text that is nothing but whispers, everyone would see it.
  const leavesWhispers = isOnlyWhispers(text.value) && !isOnlyWhispers(atCaret);
  if (place === "caret" && !leavesWhispers) return replaceSelection(text, standIns);
  if (place === "end" && attached?.checked) {
    text.value = withPicture(form, text.value, attached.value);
    showAttached(form, "");
  }
  text.value = withEnding(text.value, standIns);
  changed(text);
}

function fillPlace(box, standIn, markup) {
  for (let at; (at = box.value.indexOf(standIn)) >= 0;) box.setRangeText(markup, at, at + standIn.length);
  changed(box);
}

async function upload(form, file) {
  const body = new FormData();
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.append("redraw", "1");
  body.append("picture", file);
  const answer = await fetch(status.dataset.pictureUrl, { method: "POST", body }).then((sent) => sent.json())
    .catch(() => ({}));
  return answer.markup ? answer : { error: `${file.name}: ${answer.error ?? status.dataset.failed}` };
}

// Post waits for the pictures, and then goes ahead if all arrived.
function holdSubmit(event) {
  if (!waiting.size) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  heldSubmit = event;
}

export function addPictures(form, files, place) {
  const standIns = files.map(() => `[img]⏳${Date.now() % 1000}${++count}[/img]`);
  const faults = [];
  holdPlace(form, standIns.join("\n"), place);
  form.addEventListener("submit", holdSubmit, { capture: true });
  say(status.dataset.sending);
  files.forEach((file, at) => {
    waiting.add(standIns[at]);
    queue = queue.then(async () => {
      const { markup = "", error } = await upload(form, file);
      fillPlace(form.elements.text, standIns[at], markup);
      waiting.delete(standIns[at]);
      if (error) faults.push(error);
      if (!waiting.size || error) say(faults.join(" "), true);
      if (heldSubmit && !waiting.size && !faults.length) form.requestSubmit(heldSubmit.submitter);
      if (error || !waiting.size) heldSubmit = null;
    });
  });
}
