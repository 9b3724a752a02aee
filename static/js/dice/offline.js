// The page that works from disk.

import { checkReceipts, receiptsIn } from "./receipts.js";
import { progressBar, say, sayFault, sayWhole } from "./report.js";
import { verify } from "./verifier.js";

const form = document.querySelector("form");
const box = document.querySelector(".verdicts");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { ledger, receipts } = form.elements;
  try {
    const found = await verify(await ledger.files[0].text(), progressBar(box));
    for (const file of receipts.files) await checkReceipts(found, receiptsIn(await file.text()));
    box.replaceChildren();
    sayWhole(box, found);
    if (receipts.files.length) say(box, "receipts-held", "good");
  } catch (error) {
    box.replaceChildren();
    sayFault(box, error);
  }
});
