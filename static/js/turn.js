// Fills a plan's boxes from its intent and its target, and keeps those two in step with the boxes.
// The boxes alone are the plan. Without this script, `threads/intents.py` fills them.

const TYPING_PAUSE_MS = 400;
const composer = document.querySelector("form.composer");

// Whether the plan only repeats last round's, with nothing chosen by hand.
let isSuggested = false;

const turn = () => composer.querySelector(".turn");
const boxNamed = (name) => composer.elements[name];
const radios = (name) => [...composer.querySelectorAll(`[name="plan-${name}"]`)];
const fillsOf = (intent) => JSON.parse(intent.dataset.fills);
const targetBoxes = () => turn().dataset.targetBoxes.split(" ").map(boxNamed).filter(Boolean);
const aimingBoxes = () => targetBoxes().filter((box) => !box.closest(".field").hidden);

function isMeant(intent) {
  return Object.entries(fillsOf(intent).means).every(([name, values]) => values.includes(boxNamed(name).value));
}

function fillIntent(intent) {
  if (!intent || intent.disabled || isMeant(intent)) return;
  const { means, also } = fillsOf(intent);
  // Every action goes for the one whom the plan already aims at.
  const target = (aimingBoxes()[0] ?? targetBoxes()[0])?.value;
  for (const box of targetBoxes()) box.value = target;
  for (const [name, value] of Object.entries(also)) boxNamed(name).value = value;
  for (const [name, values] of Object.entries(means)) {
    if (!values.includes(boxNamed(name).value)) boxNamed(name).value = values[0];
  }
}

function fillTarget(uid) {
  if (isSuggested || !aimingBoxes().length) fillIntent(radios("intent").find(({ value }) => value === "attack"));
  for (const box of targetBoxes()) box.value = uid;
}

function showChoices() {
  if (!turn()) return;
  const intents = radios("intent");
  const targets = new Set(aimingBoxes().map((box) => box.value));
  // A plan that mixes an attack with something else has no one intent.
  const chosen = intents.find(isMeant) ?? (targets.size ? null : intents.at(-1));
  for (const intent of intents) intent.checked = intent === chosen;
  const isTarget = (uid) => targets.size === 1 && targets.has(uid);
  for (const card of radios("aim")) card.checked = isTarget(card.value);
  for (const token of composer.querySelectorAll("[data-token]")) {
    token.classList.toggle("is-target", targets.has(token.dataset.token));
  }
}

function announceChange() {
  for (const name of ["input", "change"]) turn().dispatchEvent(new Event(name, { bubbles: true }));
}

const isAsDrawn = (name, value) => !value || boxNamed(`plan-${name}`).value === value;

// From here on the server need not fill anything in. A tap may have come before this script did.
function takeOver() {
  const drawn = boxNamed("plan-drawn");
  if (!drawn) return;
  const { intent, aim, suggested, ...boxes } = JSON.parse(drawn.value);
  drawn.remove();
  isSuggested = Boolean(suggested) && Object.entries(boxes).every(([name, value]) => isAsDrawn(name, value));
  const newIntent = radios("intent").find(({ checked, value }) => checked && value !== intent);
  const newAim = radios("aim").find(({ checked, value }) => checked && value !== aim);
  fillIntent(newIntent);
  if (newAim) fillTarget(newAim.value);
  if (newIntent || newAim) announceChange();
  else showChoices();
}

// As the event goes down, so that the boxes are filled before anything else reads them.
function fillFromTap({ target }) {
  if (target.name === "plan-intent") fillIntent(target);
  if (target.name === "plan-aim") fillTarget(target.value);
  if (target.matches("select[name^=plan-], [name=plan-intent]")) isSuggested = false;
}

// A token on the map is a target too, if the plan could have it as one.
function aimAtToken(event) {
  const uid = event.target.closest("[data-token]")?.dataset.token;
  if (!radios("aim").some(({ value }) => value === uid)) return;
  composer.querySelector('[name="action"][value="plan"]').checked = true;
  fillTarget(uid);
  announceChange();
}

let typing;
function refreshOddsSoon({ target }) {
  if (!target.matches('.tab-plan :is([type="text"], [type="number"])')) return;
  clearTimeout(typing);
  typing = setTimeout(() => composer.querySelector("#odds").dispatchEvent(new Event("refresh")), TYPING_PAUSE_MS);
}

function openMapIfThereIsRoom() {
  const fold = composer.querySelector("#fold-map");
  if (fold && matchMedia("(min-width: 62rem) and (min-height: 60rem)").matches) fold.open = true;
}

if (composer) {
  composer.addEventListener("input", fillFromTap, { capture: true });
  composer.addEventListener("input", refreshOddsSoon);
  composer.addEventListener("click", aimAtToken);
  // On the window, so that `forms.js` has already hidden the boxes that do not matter.
  addEventListener("change", showChoices);
  addEventListener("htmx:afterSwap", takeOver);
  takeOver();
  openMapIfThereIsRoom();
}
