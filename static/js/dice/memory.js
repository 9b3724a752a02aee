// What this browser has witnessed: the seals it was shown, the nonces it sent, and each ledger's latest record.

const MOST_SEALS = 500;
const unstored = {};

function load(name) {
  try {
    return { ...unstored[name], ...JSON.parse(localStorage.getItem(name)) };
  } catch {
    return { ...unstored[name] };
  }
}

function save(name, entries) {
  unstored[name] = Object.fromEntries(Object.entries(entries).slice(-MOST_SEALS));
  try {
    localStorage.setItem(name, JSON.stringify(unstored[name]));
  } catch {
    // Storage is full or off: it still holds for as long as this page does.
  }
}

export const keptSeals = () => load("asalto-seals");
export const keepSeal = (id, seal) => save("asalto-seals", { ...keptSeals(), [id]: seal });
export const latestRecord = (ledger) => load("asalto-latest")[ledger];
export const keepLatest = (ledger, record) => save("asalto-latest", { ...load("asalto-latest"), [ledger]: record });
