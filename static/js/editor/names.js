// Offers the scene's names after `@` and in a whisper's tag.

import { replaceSelection } from "./inserting.js";

const MAX_OFFERS = 8;
const MENTION = /(?:^|[^\p{L}\p{N}_/])@([^@\n\[\]]{0,60})$/u;
const WHISPER =
  /\[(?:whisper|susurro|secreto?|private|privado|note|nota) ?= *(?:[^\[\]\n]*(?:[,;]| y | and ) *)?([^\[\]\n]*)$/i;

const settings = document.querySelector("#editor").dataset;
const folded = (text) => text.normalize("NFD").replace(/[\p{M}'’"]/gu, "").toLowerCase();

// The names that fit what stands before the caret, and where that starts.
function offersAt(box) {
  const before = box.value.slice(Math.max(0, box.selectionStart - 700), box.selectionStart);
  const whisper = before.match(WHISPER);
  const typed = (whisper ?? before.match(MENTION))?.[1];
  if (typed === undefined || box.selectionStart !== box.selectionEnd) return { names: [] };
  const everyone = [...settings.names.split("\n").filter(Boolean), ...(whisper ? [settings.gm] : [])];
  const fits = (name) => name !== typed && ` ${folded(name)}`.includes(` ${folded(typed)}`);
  return { names: everyone.filter(fits).slice(0, MAX_OFFERS), start: box.selectionStart - typed.length, whisper };
}

export function offerNames(form) {
  const box = form.elements.text;
  const list = Object.assign(document.createElement("div"), { id: "names", role: "listbox", hidden: true });
  list.ariaLabel = settings.namesLabel;
  form.querySelector(".toolbar").append(list);
  box.ariaAutoComplete = "list";
  let offers = { names: [] };
  let chosen = 0;

  function draw() {
    list.hidden = !offers.names.length;
    list.replaceChildren(...offers.names.map((name, at) => {
      const option = Object.assign(document.createElement("span"), { id: `name-${at}`, role: "option" });
      return Object.assign(option, { textContent: name, ariaSelected: String(at === chosen) });
    }));
    list.children[chosen]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (list.hidden) box.removeAttribute("aria-activedescendant");
    else box.setAttribute("aria-activedescendant", `name-${chosen}`);
  }

  function show(found) {
    [offers, chosen] = [found, 0];
    draw();
  }

  function accept(name) {
    const { start, whisper } = offers;
    box.setSelectionRange(start, box.selectionEnd);
    replaceSelection(box, whisper ? name : `${name} `);
    // The whisper's words come next, after the tag's bracket.
    const after = box.selectionEnd + (whisper && box.value[box.selectionEnd] === "]" ? 1 : 0);
    box.setSelectionRange(after, after);
    show({ names: [] });
  }

  for (const type of ["input", "click"]) box.addEventListener(type, () => show(offersAt(box)));
  box.addEventListener("blur", () => show({ names: [] }));
  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: offers.names.length - 1 }[event.key];
    if (step !== undefined) {
      chosen = (chosen + step) % offers.names.length;
      draw();
    } else if (["Enter", "Tab"].includes(event.key) && !event.shiftKey) accept(offers.names[chosen]);
    else if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return show({ names: [] });
    else return;
    event.preventDefault();
  });
  // The box keeps the focus, and so a phone keeps its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.role === "option" && accept(target.textContent));
  show(offersAt(box));
}
