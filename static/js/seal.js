// Mixes this browser into the dice: get the server's commitment first, only then draw a nonce.

const KEPT = "asalto-seals";
const MOST_KEPT = 500;
const WITHOUT_DICE = ["", "narrate"];

function keptSeals() {
  try {
    return JSON.parse(localStorage.getItem(KEPT)) ?? {};
  } catch {
    return {};
  }
}

const seals = keptSeals();

function keep(id, seal) {
  seals[id] = seal;
  const latest = Object.entries({ ...keptSeals(), ...seals }).slice(-MOST_KEPT);
  try {
    localStorage.setItem(KEPT, JSON.stringify(Object.fromEntries(latest)));
  } catch {
    // Storage is full or off: the nonce still holds for as long as this page does.
  }
}

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

async function checkSeal({ id, body }) {
  const record = JSON.parse(body);
  if (record.type !== "seal" || !/^[0-9a-f]{64}$/.test(record.seed_hash)) throw new Error("Not a seal");
  if (!crypto.subtle) return;
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`asalto-dice/1/record\n${body}`));
  if (hex(new Uint8Array(hash)) !== id) throw new Error("The seal is not the record that it names");
}

async function mix(form) {
  const response = await fetch(form.dataset.sealUrl, {
    method: "POST",
    headers: { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value },
  });
  const seal = await response.json();
  await checkSeal(seal);
  // One nonce a seal: if a retry drew another, the server could refuse until it liked the dice.
  const nonce = (seals[seal.id] ?? keptSeals()[seal.id])?.nonce ?? hex(crypto.getRandomValues(new Uint8Array(32)));
  keep(seal.id, { body: seal.body, sig: seal.sig, nonce });
  form.elements.seal.value = seal.id;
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
