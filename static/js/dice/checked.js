// Each ledger's records as this browser last found them sound, so that it need not download them again.
// Every member gets the same records. No opening is kept, so the next person at this browser learns no secret here.

import { digest } from "./format.js";

const STORE = "chains";

const settled = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
  });

// A long ledger is too large for localStorage.
async function inStore(mode, act) {
  let database;
  try {
    const opening = indexedDB.open("asalto-dice");
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE));
    database = await settled(opening);
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    await settled(transaction, "complete");
    return request.result;
  } catch {
    // Storage is full or off: the next check downloads more.
    return undefined;
  } finally {
    database?.close();
  }
}

// The records' bodies, and when the last of them was checked. A damaged copy counts as none, or it would blame the site.
export async function checkedChain(ledger) {
  const kept = await inStore("readonly", (store) => store.get(ledger));
  const isWhole = typeof kept?.lines === "string" && kept.hash === (await digest("kept", kept.lines));
  return isWhole ? { bodies: kept.lines.split("\n"), time: kept.time } : { bodies: [] };
}

export async function keepChain(ledger, records) {
  const lines = records.map(({ body }) => body).join("\n");
  const kept = { lines, hash: await digest("kept", lines), time: Date.now() };
  await inStore("readwrite", (store) => store.put(kept, ledger));
}

export const forgetChain = (ledger) => inStore("readwrite", (store) => store.delete(ledger));
