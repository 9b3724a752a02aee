// Checks a campaign's ledger in this browser: one roll on a tap, or all of it on the dice page.

import { checkedChain, forgetChain, keepChain } from "./checked.js";
import { digest } from "./format.js";
import { forgetSeals, keepSeen, keptSeals, seenRecords } from "./memory.js";
import { progressBar, say, sayBreaks, sayExtent, sayFault, sayWhole } from "./report.js";
import { Unsound, verify } from "./verifier.js";

const url = document.querySelector("#dice-messages").dataset.ledger;
let known;

// The ledger is sound in itself, but is not the one that this browser witnessed.
class Disagreement extends Unsound {
  constructor(fault, seq, found, seals) {
    super(fault, seq);
    Object.assign(this, { found, seals });
  }
}

function compareWithMemory(found, seen, kept) {
  const isGone = (body) => found.records[JSON.parse(body).seq]?.body !== body;
  // A form that was refused may have left its seal to another device, with another nonce.
  const isUnmixed = ({ nonce }, sent) => nonce === null || (sent.accepted && nonce !== sent.nonce);
  const ours = Object.entries(kept).filter(([, { body }]) => JSON.parse(body).log === found.log);
  const faulty = ours.filter(([id, seal]) => isGone(seal.body) || isUnmixed(found.seals.get(id), seal));
  const gone = [...seen, ...faulty.map(([, { body }]) => body)].find(isGone);
  const seals = faulty.map(([id]) => id);
  if (gone) throw new Disagreement("rewritten", JSON.parse(gone).seq, found, seals);
  if (seals.length) throw new Disagreement("nonce-left-out", null, found, seals);
}

// For one roll, only what follows the checked records is asked for. A site that lacks the last of them sends it all.
async function download(checked, roll) {
  const after = roll && checked.length ? await digest("record", JSON.parse(checked.at(-1))) : null;
  const response = await fetch(after ? `${url}?${new URLSearchParams({ after, roll })}` : url);
  if (!response.ok || response.redirected) throw new Error("No ledger");
  return response.text();
}

async function checkLedger(box, roll) {
  const onProgress = progressBar(box);
  // Read first: another tab may witness records that are newer than this download.
  const [seen, kept] = [seenRecords(url), keptSeals()];
  const { bodies: checked, time } = await checkedChain(url);
  const found = await verify(await download(checked, roll), onProgress, roll ? { checked, roll } : {});
  compareWithMemory(found, [...checked.slice(found.earlier), ...seen], kept);
  keepSeen(url, [found.records.at(-1).body]);
  if (found.records.length > found.earlier) await keepChain(url, found.records);
  return (known = { ...found, earlierTime: time });
}

const FATE_FACES = ["−", "0", "+"];

// The dice page shows the numbers under a Fate die's marks.
function hasSignedFaces({ terms }, shown) {
  const asNumbers = terms.faces.map((die) => die.join("+"));
  const signed = shown.terms.die === "fate" && terms.die ? asNumbers.map((face) => FATE_FACES[face - 1]) : asNumbers;
  return signed.join() === shown.faces.join();
}

function whatDiffers(roll, shown) {
  if (!roll) return "not-in-ledger";
  if (!roll.terms) return null;
  if (!hasSignedFaces(roll, shown)) return "not-as-shown";
  if (shown.post && roll.seal.terms && roll.seal.terms.post !== shown.post) return "other-post";
  return comparable(roll, shown).some(([name, value]) => roll.terms[name] !== value) ? "other-terms" : null;
}

// A number that was secret when the dice fell was signed as a hash.
const comparable = (roll, shown) =>
  Object.entries(shown.terms).filter(([name, value]) => typeof roll.terms?.[name] === typeof value);

function sayRoll(box, found, id, shown) {
  const roll = found.rolls.get(id);
  const fault = whatDiffers(roll, shown);
  if (fault) return say(box, fault, "bad");
  say(box, "signed", "good");
  say(box, "declared", "good");
  const compared = comparable(roll, shown).length;
  if (compared && compared === Object.keys(shown.terms).length) say(box, "same-terms", "good");
  say(box, roll.state, roll.state === "checked" ? "good" : "");
  if (roll.seal.nonce === null) say(box, "server-only");
  else if (keptSeals()[roll.seal.id]?.nonce === roll.seal.nonce) say(box, "my-nonce", "good");
  else say(box, "their-nonce");
  if (roll.isVoid) say(box, "void");
  sayBreaks(box, found);
  sayExtent(box, found);
  say(box, "not-the-rules");
}

// A check of only what was new asked for the openings of one roll, and would not have missed those of another.
function isKnown(id) {
  const roll = known?.rolls.get(id);
  return roll?.state === "checked" && !(known.earlier && roll.seal.withheld);
}

async function report(box, id, tell) {
  try {
    const found = isKnown(id) ? known : await checkLedger(box, id);
    box.replaceChildren();
    tell(found);
  } catch (error) {
    box.replaceChildren();
    sayFault(box, error);
    if (error instanceof Disagreement) offerToGoOn(box, error, () => report(box, id, tell));
  }
}

// Without this, one restore from a backup would hide every later verdict.
function offerToGoOn(box, { found, seals }, checkAgain) {
  sayBreaks(box, found);
  const messages = document.querySelector("#dice-messages").content;
  const button = box.appendChild(messages.querySelector("button").cloneNode(true));
  button.addEventListener("click", async () => {
    button.disabled = true;
    forgetSeals(seals);
    keepSeen(url, []);
    await forgetChain(url);
    checkAgain();
  });
}

export function checkRoll(button) {
  const row = button.closest(".working");
  const box = row.querySelector(".verdicts") ??
    row.appendChild(Object.assign(document.createElement("div"), { className: "verdicts", role: "status" }));
  const faces = [...row.querySelectorAll(".die")].map((die) => die.textContent);
  const shown = { faces, terms: JSON.parse(button.dataset.terms), post: row.closest(".post")?.id.slice(1) };
  return report(box, button.dataset.roll, (found) => sayRoll(box, found, button.dataset.roll, shown));
}

export const checkAll = (box) => report(box, null, (found) => sayWhole(box, found));
