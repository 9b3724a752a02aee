// The verifier is loaded only when someone asks for it.

import { witness } from "./memory.js";

const latest = document.querySelector("[data-latest-record]")?.dataset.latestRecord;
if (latest) witness(document.querySelector("#dice-messages").dataset.ledger, latest);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-roll]");
  if (button) (await import("./check.js")).checkRoll(button);
});

const whole = document.querySelector("#whole-ledger");
if (whole) import("./check.js").then(({ checkAll }) => checkAll(whole));
