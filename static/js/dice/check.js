// Checks a campaign's ledger in this browser: one roll on a tap, or all of it on the dice page.

import { keepLatest, keptSeals, latestRecord } from "./memory.js";
import { progressBar, say, sayFault, sayWhole } from "./report.js";
import { Unsound, verify } from "./verifier.js";

const url = document.querySelector("#dice-messages").dataset.ledger;
let known;

function compareWithMemory(found) {
  const seals = Object.entries(keptSeals()).filter(([, { body }]) => JSON.parse(body).log === found.log);
  for (const { body } of [latestRecord(url), ...seals.map(([, kept]) => kept)].filter(Boolean)) {
    const { seq } = JSON.parse(body);
    if (found.records[seq]?.body !== body) throw new Unsound("rewritten", seq);
  }
  for (const [id, kept] of seals) {
    // A form that was refused may have left its seal to another device, with another nonce.
    const { nonce } = found.seals.get(id);
    if (nonce === null || (kept.accepted && nonce !== kept.nonce)) throw new Unsound("nonce-left-out");
  }
  keepLatest(url, found.records.at(-1));
}

async function checkLedger(box) {
  const onProgress = progressBar(box);
  const response = await fetch(url);
  if (!response.ok || response.redirected) throw new Error("No ledger");
  const found = await verify(await response.text(), onProgress);
  compareWithMemory(found);
  return (known = found);
}

function sayRoll(box, found, id, shown) {
  const roll = found.rolls.get(id);
  if (!roll) return say(box, "not-in-ledger", "bad");
  if (roll.faces && roll.faces.map((die) => die.join("+")).join() !== shown.join()) return say(box, "not-as-shown", "bad");
  say(box, "signed", "good");
  say(box, "declared", "good");
  say(box, roll.state, roll.state === "checked" ? "good" : "");
  if (roll.seal.nonce === null) say(box, "server-only");
  else if (keptSeals()[roll.seal.id]?.nonce === roll.seal.nonce) say(box, "my-nonce", "good");
  else say(box, "their-nonce");
  if (roll.isVoid) say(box, "void");
  if (found.moves.length) say(box, "moved");
  say(box, "not-the-rules");
}

async function report(box, id, tell) {
  try {
    const found = known?.rolls.get(id)?.state === "checked" ? known : await checkLedger(box);
    box.replaceChildren();
    tell(found);
  } catch (error) {
    box.replaceChildren();
    sayFault(box, error);
  }
}

export function checkRoll(button) {
  const row = button.closest(".working");
  const box = row.querySelector(".verdicts") ?? row.appendChild(Object.assign(document.createElement("div"), { className: "verdicts", role: "status" }));
  const shown = [...row.querySelectorAll(".die")].map((die) => die.textContent);
  return report(box, button.dataset.roll, (found) => sayRoll(box, found, button.dataset.roll, shown));
}

export const checkAll = (box) => report(box, null, (found) => sayWhole(box, found));
