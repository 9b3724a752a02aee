// New posts arrive above the form, and must not move what the reader is typing in.

let held;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const box = document.activeElement;
  if (detail.target.id === "poll" && detail.shouldSwap && box.closest(".acting")) {
    held = { box, top: box.getBoundingClientRect().top };
  }
});

document.addEventListener("htmx:afterSettle", () => {
  if (held?.box.isConnected) {
    window.scrollBy({ top: held.box.getBoundingClientRect().top - held.top, behavior: "instant" });
  }
  held = null;
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.body.dispatchEvent(new Event("poll"));
});
