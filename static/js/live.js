// Keeps an open thread up to date, without moving what the reader is typing in.

const poll = () => document.body.dispatchEvent(new Event("poll"));
const isPoll = (event) => event.detail.target?.id === "poll";
const composer = document.querySelector("form.composer");
const isEmpty = () => [...composer.querySelectorAll('textarea, [type="file"]')].every((box) => !box.value.trim());
const isNarrating = () => new FormData(composer).get("action") === "narrate";
let held;

// What the poll brings counts as read, so a tab that nobody is looking at does not ask.
document.addEventListener("htmx:confirm", (event) => {
  if (isPoll(event) && document.hidden) event.preventDefault();
});
// This also follows Back, when the page comes out of the browser's cache.
document.addEventListener("visibilitychange", poll);

// The site takes a page as read when it sends it, and cannot tell that it went to a tab in the background.
const newlyRead = document.getElementById("entries").dataset.newlyRead;

function correctMarks(box) {
  const token = document.querySelector('[name="csrfmiddlewaretoken"]').value;
  const body = new URLSearchParams({ [box]: newlyRead, csrfmiddlewaretoken: token });
  return fetch(location.pathname, { method: "POST", body, keepalive: true }).catch(() => null);
}

if (newlyRead && document.hidden) {
  const takenBack = correctMarks("not_shown");
  document.addEventListener("visibilitychange", () => takenBack.then(() => correctMarks("shown")), { once: true });
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const box = document.activeElement;
  if (isPoll(event) && event.detail.shouldSwap && box.closest(".acting")) {
    held = { box, top: box.getBoundingClientRect().top };
  }
});

// Entries that were edited, hidden or undone come again, after a marker that names the first to be replaced.
function dropReplacedEntries() {
  const marker = document.querySelector("[data-redraw-from]");
  if (!marker) return;
  const start = document.getElementById("entries");
  // The new copies have the same ids, but come later.
  const first = document.getElementById(`e${marker.dataset.redrawFrom}`)?.closest(".story > *");
  const isOld = first && first.compareDocumentPosition(marker) & Node.DOCUMENT_POSITION_FOLLOWING;
  let node = isOld ? first : start.nextElementSibling;
  while (node !== marker) {
    const next = node.nextElementSibling;
    node.remove();
    node = next;
  }
  marker.remove();
}

function fitToScene() {
  const main = document.querySelector("main");
  const hasTracker = Boolean(main.querySelector(".tracker"));
  const assets = document.getElementById("fight-assets");
  if (assets && !document.querySelector("[data-for-fights]")) {
    // Parsed anew, since a script that htmx has parsed would not run.
    document.head.append(document.createRange().createContextualFragment(assets.innerHTML));
  }
  main.classList.toggle("with-tracker", hasTracker);
  main.classList.toggle("column", !hasTracker);

  // A closed scene has no form, unless there is something in it to keep.
  if (composer) composer.hidden = isEmpty() && Boolean(main.querySelector("#closed .notice"));
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (!isPoll(event)) return;
  dropReplacedEntries();
  fitToScene();
});

document.addEventListener("htmx:afterSettle", () => {
  if (held?.box.isConnected) {
    window.scrollBy({ top: held.box.getBoundingClientRect().top - held.top, behavior: "instant" });
  }
  held = null;
});

// When news turns the GM's empty form to narrating, only a fresh page has the round's results as prose.
let mayFetchNarration = false;
document.addEventListener("news", () => {
  mayFetchNarration = Boolean(composer) && !isNarrating();
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target?.id !== "composer-options" || !mayFetchNarration) return;
  mayFetchNarration = false;
  if (isNarrating() && isEmpty()) location.reload();
});
