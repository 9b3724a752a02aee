// Saves what is being written on the server, and keeps it in this browser until the server has it.

import { copiesUnder, dropCopy, keepCopy } from "./drafting/copies.js";
import { pictureAnswered, pictureToSend } from "./drafting/picture.js";
import { nameReaders, watchReaders } from "./drafting/readers.js";
import { add, goesOnFromServer, planWords, restore } from "./drafting/restore.js";

const PAUSE_MS = 1500;
// What an address asks of the form. Once the draft holds the result, a reload must not ask it again.
const ONE_OFF_PARAMETERS = ["as", "reply", "quote", "draft", "check"];

const holder = document.querySelector("[data-draft-url]");
const form = holder?.closest("form");
const settings = holder?.dataset;

let timer;
let saving = Promise.resolve();
let changes = 0;
let savedChanges = 0;
// What the form held when it was submitted, until it changes again.
let submitted = null;

const ownKey = () => `${settings.draftKey}:${form.elements.draft_page.value}`;

function currentValues() {
  const values = new FormData(form);
  values.delete("picture");
  values.delete("csrfmiddlewaretoken");
  return new URLSearchParams(values);
}

function send(values, { picture = null, ask = false, keepalive = false } = {}) {
  const body = new FormData();
  for (const [name, value] of values) body.append(name, value);
  body.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  if (picture) body.append("picture", picture);
  const url = new URL(settings.draftUrl, location);
  if (ask) url.searchParams.set("ask", "1");
  return fetch(url, { method: "POST", body, keepalive }).catch(() => null);
}

// "posted", "clash" or "ok", or nothing if the site does not answer.
async function stateOf(values) {
  return (await send(values, { ask: true }))?.headers.get("Draft-State");
}

// The site gives a reason for a full disk or a quota.
function reasonIn(answer) {
  try {
    return JSON.parse(answer).error;
  } catch {
    return "";
  }
}

function showTrouble(isInTrouble, answer = "") {
  const notice = form.querySelector("#unsaved");
  const reason = isInTrouble && reasonIn(answer);
  notice.dataset.noAnswer ??= notice.textContent;
  notice.textContent = reason ? `${reason} ${notice.dataset.kept}` : notice.dataset.noAnswer;
  notice.hidden = !isInTrouble;
}

async function saveNow(keepalive) {
  if (submitted || savedChanges === changes) return;
  const saved = changes;
  const picture = keepalive ? null : pictureToSend(form);
  const response = await send(currentValues(), { picture, keepalive });
  if (picture && response) await pictureAnswered(form, picture, response);
  if (response?.status === 422) return saveNow(keepalive);
  showTrouble(response?.status !== 204, await response?.text().catch(() => ""));
  if (response?.status !== 204 || submitted) return;
  savedChanges = saved;
  if (saved === changes) dropCopy(ownKey());
  if (response.headers.get("Draft-State") === "clash") {
    form.querySelector("#other-drafts").dispatchEvent(new Event("refresh"));
  }
  if (picture && form.querySelector("#preview").dataset.asked) form.querySelector('[value="preview"]').click();
  // Whisper blocks and dice are in the text, so typing can change who reads and what rolls.
  const { text, notes } = form.elements;
  if (/[\[<{/]/.test(text.value + notes.value) || form.querySelector("#readers :is(.secret, .rolls)")) {
    nameReaders(form);
  }
}

// One save at a time, so that an older one never lands last.
function save({ keepalive = false } = {}) {
  clearTimeout(timer);
  saving = saving.then(() => saveNow(keepalive));
}

function forgetParameters() {
  const url = new URL(location);
  for (const name of ONE_OFF_PARAMETERS) if (url.searchParams.has(name)) url.searchParams.delete(name);
  history.replaceState(history.state, "", url);
}

function changed() {
  changes += 1;
  submitted = null;
  keepCopy(ownKey(), { entries: [...currentValues()] });
  if (form.elements.text.value.trim() && ONE_OFF_PARAMETERS.some((name) => location.search.includes(name))) {
    forgetParameters();
  }
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
}

function takeOver(copy) {
  dropCopy(copy.key);
  changed();
  nameReaders(form);
}

// This browser and the server each have a text that the other lacks.
function offer(copy) {
  const writing = [copy.values.get("text"), copy.values.get("notes"), planWords(copy.values)].filter(Boolean).join(
    "\n\n",
  ).trim();
  if (!writing) return dropCopy(copy.key);
  const template = form.querySelector("#local-draft");
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("blockquote").textContent = writing;
  notice.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.value === "add") add(form, settings, copy.values);
    takeOver(copy);
    notice.remove();
  });
  template.before(notice);
}

async function recover(copy) {
  // The answer to a post can be lost, and a text can be posted from another device.
  if (copy.sent || copy.values.get("seen") !== currentValues().get("seen")) {
    const state = await stateOf(copy.values);
    const isPosted = state ? state === "posted" : copy.sent && copy.values.get("token") === settings.posted;
    if (isPosted) return dropCopy(copy.key);
  }
  if (changes || !goesOnFromServer(form, settings, copy.values)) return offer(copy);
  restore(form, settings, copy.values);
  takeOver(copy);
}

// Back shows a page as it was, and its text may since have been posted or carried on.
async function catchUp() {
  const before = changes;
  const state = await stateOf(submitted ?? currentValues());
  if (changes !== before) return;
  if (state === "posted") dropCopy(ownKey());
  if (state === "posted" || (state === "clash" && !submitted && savedChanges === changes)) location.reload();
  else if (submitted) changed();
}

// An edit that was saved leads to its thread, which is the first page to know.
function dropSavedEdits() {
  for (const { key, sent, values } of copiesUnder("asalto-draft-")) {
    if (sent && !key.startsWith(settings.draftKey) && values.get("token") === settings.posted) dropCopy(key);
  }
}

function start() {
  // The token alone would not do: Back can load the same HTML again, with an older text.
  form.elements.draft_page.value ||= `${form.elements.token.value}-${Date.now()}`;
  // On Back, a browser would put typed text into a new form, without its ticks or its token.
  form.autocomplete = "off";
  watchReaders(form);

  form.addEventListener("input", changed);
  form.addEventListener("change", ({ target }) => {
    // A map fills its box without an input event.
    if (target.matches("[data-point]")) changed();
    if (target.name === "picture") save();
  });
  form.addEventListener("submit", ({ submitter }) => {
    clearTimeout(timer);
    submitted = currentValues();
    if (submitter?.name === "discard") dropCopy(ownKey());
    else keepCopy(ownKey(), { entries: [...submitted], sent: true });
  });
  form.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.target.id === "preview") detail.target.dataset.asked = "1";
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
    if (xhr.status) showTrouble(!successful, xhr.responseText);
  });
  document.addEventListener("htmx:sendError", () => showTrouble(true));
  document.addEventListener("visibilitychange", () => document.hidden && save({ keepalive: true }));
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

  if (settings.asSent) {
    // This page answers a POST. As a plain address, Back and reload need not send it again.
    history.replaceState(history.state, "", location.href);
    changed();
  }
  // On a slow connection, typing can begin before this script has loaded.
  if (form.elements.text.value !== form.elements.text.defaultValue) changed();
  dropSavedEdits();
  for (const copy of copiesUnder(settings.draftKey)) if (copy.key !== ownKey()) recover(copy);
  if (settings.quotation && !changes) changed();
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") catchUp();
}

// htmx has read the page by then.
if (form) document.addEventListener("DOMContentLoaded", start);
