// The page that works from disk.

import { checkReceipts, receiptsIn } from "./receipts.js";
import { progressBar, say, sayFault, sayWhole } from "./report.js";
import { verify } from "./verifier.js";

const form = document.querySelector("form");
const box = document.querySelector(".verdicts");

// Each check writes in an element of its own, so one that ends late cannot speak for files chosen since.
function freshReport() {
  const report = document.createElement("div");
  box.replaceChildren(report);
  return report;
}

function sayFaultIn(report, file, error) {
  say(report, "in-file", "", file);
  sayFault(report, error);
}

async function check(report, ledger, receipts) {
  let found;
  try {
    found = await verify(await ledger.text(), progressBar(report));
  } catch (error) {
    report.replaceChildren();
    return sayFaultIn(report, ledger, error);
  }
  const faults = [];
  for (const file of receipts) {
    try {
      await checkReceipts(found, receiptsIn(await file.text()));
    } catch (error) {
      faults.push([file, error]);
    }
  }
  report.replaceChildren();
  for (const [file, error] of faults) sayFaultIn(report, file, error);
  if (faults.length) return;
  say(report, "in-file", "", ledger);
  sayWhole(report, found);
  if (receipts.length) say(report, "receipts-held", "good");
}

form.addEventListener("change", () => box.replaceChildren());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { ledger, receipts } = form.elements;
  check(freshReport(), ledger.files[0], [...receipts.files]);
});
