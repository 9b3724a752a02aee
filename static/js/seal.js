// Mixes this browser into the dice: get the server's commitment first, only then draw a nonce.

import { digest, isSigned } from "./dice/format.js";
import { keepSeal, keptSeals } from "./dice/memory.js";
import { hex } from "./dice/primitives.js";

const WITHOUT_DICE = ["", "narrate", "poll"];
// Any roll names its dice, whatever tag is around them.
const DICE = /d[\d%f]|\d\s*[kg]\s*\d/i;
const NOT_PART_OF_DICE = /\[\/?[bius]\]|\p{Cf}/giu;

// Once a post is accepted, its nonce must be in the ledger: the verifier will look for it.
const posted = document.querySelector("[data-posted]")?.dataset.posted;
for (const [id, seal] of Object.entries(keptSeals())) {
  if (posted && seal.token === posted) keepSeal(id, { ...seal, accepted: true });
}

function mayHaveDice(form) {
  const values = new FormData(form);
  const typed = `${values.get("text")} ${values.get("notes")}`.normalize("NFKC").replace(NOT_PART_OF_DICE, "");
  return !WITHOUT_DICE.includes(values.get("action")) || DICE.test(typed);
}

// Only the server knows how many seals a post needs, and whether it has been posted already.
function postToSeal(form) {
  if (!form.elements.more_mixes) return null;
  const values = new FormData(form);
  values.delete("picture");
  return values;
}

async function nonceFor({ id, body, sig }, key, token) {
  const record = JSON.parse(body);
  const isSeal = record.type === "seal" && (await digest("record", record)) === id &&
    (await isSigned(key, sig, record));
  if (!isSeal) throw new Error("Not a signed seal");
  // One nonce a seal: if a retry drew another, the server could refuse until it liked the dice.
  const nonce = keptSeals()[id]?.nonce ?? hex(crypto.getRandomValues(new Uint8Array(32)));
  keepSeal(id, { body, sig, nonce, token });
  return nonce;
}

function fill(form, [seal = "", nonce = "", ...more]) {
  form.elements.seal.value = seal;
  form.elements.nonce.value = nonce;
  if (form.elements.more_mixes) form.elements.more_mixes.value = more.join(" ");
}

// An earlier try may have had more dice. Its spare seals will not be in the ledger with this post.
function forgetEarlierTry(form) {
  for (const [id, seal] of Object.entries(keptSeals())) {
    if (seal.token === form.elements.token.value && !seal.accepted) keepSeal(id, { ...seal, token: "" });
  }
  fill(form, []);
}

// The site's own reason for giving no seal, such as a full disk.
class Refusal extends Error {}

async function mix(form) {
  const response = await fetch(form.dataset.sealUrl, {
    method: "POST",
    headers: { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value },
    body: postToSeal(form),
  });
  const { seals, key, is_repeat: isRepeat, error } = await response.json();
  if (error) throw new Refusal(error);
  if (!isRepeat) forgetEarlierTry(form);
  const mixes = [];
  for (const seal of seals) mixes.push(seal.id, await nonceFor(seal, key, form.elements.token.value));
  fill(form, mixes);
}

function complain(form, error) {
  const notice = form.querySelector(".seal-failed") ?? form.appendChild(document.createElement("p"));
  notice.className = "notice error seal-failed";
  notice.setAttribute("role", "alert");
  notice.textContent = error instanceof Refusal ? error.message : form.dataset.sealFailed;
}

const mixed = new WeakSet();

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.sealUrl || mixed.delete(form) || submitter?.name === "redraw") return;
  if (form.ariaBusy === "true") return event.preventDefault();
  if (!mayHaveDice(form)) return forgetEarlierTry(form);
  event.preventDefault();
  form.ariaBusy = "true";
  try {
    await mix(form);
    mixed.add(form);
    form.requestSubmit(submitter);
  } catch (error) {
    complain(form, error);
  } finally {
    form.ariaBusy = "false";
  }
});
