// Keeps "Who reads it" and its ticks saying the same thing.

const ticks = [...document.querySelectorAll("input[data-follows-readers]")];
const { form } = ticks[0];

form.addEventListener("change", ({ target }) => {
  if (ticks.includes(target) && target.checked) form.elements.readers.value = "some";
  if (target.name === "readers" && target.value !== "some") ticks.forEach((tick) => tick.checked = false);
});
