// Puts this browser's copy of a draft back in its form.

import { keepPictureSecret, showAttached, withPicture } from "./picture.js";
import { narrowed, tick, ticksOf, widens } from "./readers.js";
import { hasWhispers, isOnlyWhispers, withEnding } from "./whispers.js";

const OUTLAST_A_TURN = ["roll", "check", "heal", "rest", "poll"];

const joined = (first, second) => `${first.trimEnd()}\n\n${second}`.trimStart();

// What is typed in the free words of a plan.
export function planWords(values) {
  const boxes = values.get("action") === "plan" ? (values.get("draft_worded") ?? "").split(" ") : [];
  return boxes.map((name) => values.get(name)?.trim()).filter(Boolean).join("\n");
}

function fill(box, values) {
  if (["checkbox", "radio"].includes(box.type)) box.checked = values.getAll(box.name).includes(box.value);
  else if (values.has(box.name)) box.value = values.get(box.name);
}

function openFolds(form) {
  for (const fold of form.querySelectorAll("details")) {
    fold.open ||= Boolean(fold.querySelector('textarea, [name="alias"]')?.value);
  }
}

function restoreAction(form, values) {
  // The address has chosen a check, from a tap on the sheet.
  if (form.dataset.keepsAction) return;
  const options = form.querySelector("#composer-options");
  const action = values.get("action");
  const isOffered = options && [...options.querySelectorAll('[name="action"]')].some((box) => box.value === action);
  if (!isOffered || !(OUTLAST_A_TURN.includes(action) || values.get("turn") === form.elements.turn.value)) return;
  for (const box of options.querySelectorAll(`[name="action"], [name="dice"], [name^="${action}-"]`)) fill(box, values);
  options.dispatchEvent(new Event("change", { bubbles: true }));
}

// Another speaker has other options, which the server must draw first.
function restoreSpeaker(form, settings, values) {
  const list = form.querySelector('select[name="speaker"]');
  const speaker = values.get("speaker");
  const isAnother = list && list.value !== speaker && [...list.options].some((option) => option.value === speaker);
  if (!isAnother) return restoreAction(form, values);
  // The address has chosen the speaker, or the server has, so that a lent character's player gains no whisper.
  if (settings.keepsSpeaker) return;
  list.value = speaker;
  form.addEventListener("htmx:afterSettle", function drawn({ target }) {
    if (target.id !== "composer-options") return;
    form.removeEventListener("htmx:afterSettle", drawn);
    restoreAction(form, values);
  });
  list.dispatchEvent(new Event("change", { bubbles: true }));
}

// The page may have been opened to answer or to quote a post, which goes on top of the copy.
function restoreReply(form, values, { quotation, inherits }, answered) {
  const { text, quoted, reply_to: replyTo } = form.elements;
  replyTo.value = answered;
  const inherited = ticksOf(form);
  tick(form, narrowed(values.getAll("recipients"), inherits.split(" ").filter(Boolean)));
  const note = form.querySelector("[data-narrowed]");
  if (note && widens(ticksOf(form), inherited)) note.textContent = note.dataset.narrowed;
  if (!quotation) return;
  keepPictureSecret(form);
  const isTrimmed = quoted.value.includes(answered) && text.value.includes(quotation.split("]")[0]);
  if (!isTrimmed && !text.value.includes(quotation)) text.value = joined(text.value, `${quotation}\n\n`);
  if (!quoted.value.includes(answered)) quoted.value = `${quoted.value} ${answered}`.trim();
}

// Whether the copy may replace what the form opened with, because the server's draft has nothing that it lacks.
export function goesOnFromServer(form, { draftToken, quotation = "", inherits = "" }, values) {
  const version = form.elements.draft_seen.value;
  if (!version || values.get("draft_page") === draftToken || values.get("draft_seen")?.includes(version)) return true;
  // A page's last save can land after the next page was drawn, and then only the text shows where it came from.
  const shown = new FormData(form);
  const isContinued = (name) => values.get(name).startsWith(shown.get(name).replace(quotation, "").trim());
  const ticks = narrowed(values.getAll("recipients"), inherits.split(" ").filter(Boolean));
  return isContinued("text") && isContinued("notes") && !widens(ticksOf(form), ticks) &&
    planWords(values).startsWith(planWords(shown)) &&
    [null, values.get("attached")].includes(shown.get("attached"));
}

export function restore(form, settings, values) {
  const answered = form.elements.reply_to?.value;
  for (const name of settings.draftBoxes.split(" ")) if (form.elements[name]) fill(form.elements[name], values);
  // This page does not show the other version, so Save must.
  if (values.get("seen_before_clash")) form.elements.seen.value = values.get("seen_before_clash");
  showAttached(form, values.get("attached") ?? "");
  if (settings.inherits === undefined) tick(form, values.getAll("recipients"));
  else restoreReply(form, values, settings, answered);
  openFolds(form);
  restoreSpeaker(form, settings, values);
}

// Whoever else plays the form's speaker would read the copy's whispers, so one that nobody shares takes over.
function speakInPrivate(form, { sharedVoices = "" }, values) {
  const list = form.querySelector('select[name="speaker"]');
  const shared = sharedVoices.split(" ").filter(Boolean);
  const [speaker, ticks] = [values.get("speaker"), values.getAll("recipients")];
  if (!list || !shared.includes(list.value) || list.value === speaker) return;
  if (!hasWhispers(values.get("text")) && (!ticks.length || ticks.includes(list.value))) return;
  const unshared = [...list.options].map(({ value }) => value).filter((value) => !shared.includes(value));
  list.value = unshared.includes(speaker) ? speaker : unshared[0] ?? list.value;
  list.dispatchEvent(new Event("change", { bubbles: true }));
}

// Adds a copy's writing to what the form has. No part of either gains a reader.
export function add(form, settings, values) {
  const { text, notes, attached, turn } = form.elements;
  const [picture, words] = [values.get("attached"), planWords(values)];
  let added = values.get("text");

  keepPictureSecret(form);
  if (picture && (attached.checked || isOnlyWhispers(added))) added = withPicture(form, added, picture);
  else if (picture) showAttached(form, picture);

  if (words && values.get("turn") === turn.value && !planWords(new FormData(form))) restoreAction(form, values);
  else if (words) added = withEnding(added, words);

  text.value = joined(text.value, added).trimEnd();
  notes.value = joined(notes.value, values.get("notes")).trimEnd();
  tick(form, narrowed(ticksOf(form), values.getAll("recipients")));
  speakInPrivate(form, settings, values);
  openFolds(form);
}
