// Fills a point's box by tapping the map or with the arrow keys. Typing "x, y" works too.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A thread replaces its map when a round opens, so it is looked up at each use.
const map = () => document.querySelector(".map svg");
const boxes = () => [...document.querySelectorAll("input[data-point]")];
let chosen = null;

const active = () => (chosen?.isConnected ? chosen : boxes()[0]);
const tokenOf = (uid) => map().querySelector(`[data-token="${uid}"]`);

function pointOf(box) {
  const numbers = box.value.match(/\d+/g);
  if (numbers?.length === 2) return numbers.map(Number);
  const token = tokenOf(box.dataset.token ?? box.form.elements.speaker?.value);
  return token?.dataset.at.split(" ").map(Number) ?? [0, 0];
}

// A token that has not been moved stays where the server drew it, clear of its neighbours.
function drawToken(box) {
  const token = tokenOf(box.dataset.token);
  if (!token) return;
  const point = pointOf(box).join(" ");
  const isMoved = point !== token.dataset.at;
  token.setAttribute("transform", `translate(${isMoved ? point : token.dataset.drawnAt})`);
  const tether = map().querySelector(`[data-tether="${box.dataset.token}"]`);
  tether?.setAttribute("visibility", isMoved ? "hidden" : "visible");
}

function draw() {
  if (!map()) return;
  const marker = map().querySelector(".marker");
  const box = active();
  boxes().forEach(drawToken);
  const shown = box?.value && !box.closest(".field").hidden;
  marker.setAttribute("visibility", shown ? "visible" : "hidden");
  if (shown) marker.setAttribute("transform", `translate(${pointOf(box)})`);
  if (box) map().setAttribute("tabindex", "0");
  document.querySelector(".map .undo").hidden = !(shown && box.dataset.shownIf);
}

function place(box, [x, y]) {
  const within = (value, most) => Math.min(Math.max(Math.round(value), 0), Number(most));
  box.value = `${within(x, map().dataset.width)}, ${within(y, map().dataset.height)}`;
  if (box.dataset.shownIf) {
    const [name, value] = box.dataset.shownIf.split(" ");
    const movement = box.form.elements[name];
    if (movement.value !== value) movement.dataset.before = movement.value;
    movement.value = value;
  }
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

function undoMove(box) {
  const movement = box.form.elements[box.dataset.shownIf.split(" ")[0]];
  movement.value = movement.dataset.before ?? movement.options[0].value;
  box.value = "";
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  if (event.target.matches(".map .undo")) undoMove(active());
  if (!map()?.contains(event.target)) return;
  const uid = event.target.closest("[data-token]")?.dataset.token;
  const own = uid && boxes().find((box) => box.dataset.token === uid);
  // In a plan, a tap on someone is not a wish to stand on them.
  const isOnSomeone = uid && !active()?.dataset.token;
  if (own && own !== active()) chosen = own;
  else if (active() && !isOnSomeone) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map().getScreenCTM().inverse());
    place(active(), [x, y]);
  }
  draw();
});
document.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || event.target !== map() || !active()) return;
  event.preventDefault();
  place(active(), pointOf(active()).map((value, axis) => value + step[axis] * (event.shiftKey ? 1 : 5)));
});
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-point]")) chosen = target;
  draw();
});
for (const name of ["change", "htmx:afterSettle"]) document.addEventListener(name, draw);
draw();
