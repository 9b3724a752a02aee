// Mixes this browser into the dice: get the server's commitment first, only then draw a nonce.

import { digest, isSigned } from "./dice/format.js";
import { keepSeal, keptSeals } from "./dice/memory.js";
import { hex } from "./dice/primitives.js";

const WITHOUT_DICE = ["", "narrate"];

// Once a post is accepted, its nonce must be in the ledger: the verifier will look for it.
const posted = document.querySelector("[data-posted]")?.dataset.posted;
for (const [id, seal] of Object.entries(keptSeals())) {
  if (posted && seal.token === posted) keepSeal(id, { ...seal, accepted: true });
}

async function mix(form) {
  const response = await fetch(form.dataset.sealUrl, {
    method: "POST",
    headers: { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value },
  });
  const { id, body, sig, key } = await response.json();
  const record = JSON.parse(body);
  const isSeal = record.type === "seal" && (await digest("record", record)) === id &&
    (await isSigned(key, sig, record));
  if (!isSeal) throw new Error("Not a signed seal");
  // One nonce a seal: if a retry drew another, the server could refuse until it liked the dice.
  const nonce = keptSeals()[id]?.nonce ?? hex(crypto.getRandomValues(new Uint8Array(32)));
  keepSeal(id, { body, sig, nonce, token: form.elements.token.value });
  form.elements.seal.value = id;
  form.elements.nonce.value = nonce;
}

function complain(form) {
  const notice = form.querySelector(".seal-failed") ?? form.appendChild(document.createElement("p"));
  notice.className = "notice error seal-failed";
  notice.setAttribute("role", "alert");
  notice.textContent = form.dataset.sealFailed;
}

const mixed = new WeakSet();

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.sealUrl || mixed.delete(form) || submitter?.name === "redraw") return;
  if (WITHOUT_DICE.includes(new FormData(form).get("action"))) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    await mix(form);
    mixed.add(form);
    form.requestSubmit(submitter);
  } catch {
    complain(form);
  } finally {
    form.ariaBusy = "false";
  }
});
