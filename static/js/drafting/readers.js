// The ticks that say who reads a post. No ticks means everyone, so a whisper must never lose its last one.

const THE_GM = "gm";

const boxesOf = (form) => [...form.querySelectorAll('[name="recipients"]')];

export const ticksOf = (form) => boxesOf(form).filter((box) => box.checked).map((box) => box.value);

export function tick(form, ticks) {
  const boxes = boxesOf(form);
  const isLost = ticks.length > 0 && !boxes.some((box) => ticks.includes(box.value));
  for (const box of boxes) box.checked = isLost ? box.value === THE_GM : ticks.includes(box.value);
  const fold = boxes[0]?.closest("details");
  if (fold && ticks.length) fold.open = true;
}

// The ticks for a text made of two others: only those who may read both.
export function narrowed(first, second) {
  if (!first.length || !second.length) return first.length ? first : second;
  return [...first.filter((each) => second.includes(each)), THE_GM];
}

// Whether changing the ticks lets anyone read who could not.
export function widens(before, after) {
  return before.length > 0 && (!after.length || after.some((each) => each !== THE_GM && !before.includes(each)));
}

export function nameReaders(form) {
  form.querySelector("#readers").dispatchEvent(new Event("refresh"));
}

export function watchReaders(form) {
  const label = form.querySelector("#readers");
  let ticks = null;
  // The options are drawn again from what was sent, and a tick may have changed since.
  form.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "composer-options") ticks = ticksOf(form);
  });
  form.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "composer-options" || !ticks) return;
    tick(form, ticks);
    ticks = null;
    nameReaders(form);
  });
  form.addEventListener("change", ({ target }) => {
    if (target.name === "recipients") nameReaders(form);
  });
  // No names are better than old ones.
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    label.addEventListener(failure, () => label.replaceChildren());
  }
}
