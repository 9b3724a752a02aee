// What this browser has witnessed: the seals it was shown, the nonces it sent, and each ledger's latest records.

const MAX_SEALS = 500;
const MAX_UNCHECKED = 40;
const unstored = {};

function load(name) {
  try {
    return { ...unstored[name], ...JSON.parse(localStorage.getItem(name)) };
  } catch {
    return { ...unstored[name] };
  }
}

function save(name, entries) {
  unstored[name] = Object.fromEntries(Object.entries(entries).slice(-MAX_SEALS));
  try {
    localStorage.setItem(name, JSON.stringify(unstored[name]));
  } catch {
    // Storage is full or off: it still holds for as long as this page does.
  }
}

export const keptSeals = () => load("asalto-seals");
export const keepSeal = (id, seal) => save("asalto-seals", { ...keptSeals(), [id]: seal });
export const seenRecords = (ledger) => load("asalto-seen")[ledger] ?? [];
export const keepSeen = (ledger, bodies) => save("asalto-seen", { ...load("asalto-seen"), [ledger]: bodies });

// Until a check, a later record cannot stand for an earlier one: history may have been rewritten between them.
export function witness(ledger, body) {
  const [first, ...later] = new Set([...seenRecords(ledger), body]);
  keepSeen(ledger, [first, ...later.slice(-MAX_UNCHECKED)]);
}

export function forgetSeals(ids) {
  save("asalto-seals", Object.fromEntries(Object.entries(keptSeals()).filter(([id]) => !ids.includes(id))));
}
