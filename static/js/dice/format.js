// The bytes of asalto-dice/1: see docs/dice.md.

import { hex, primitives } from "./primitives.js";

export const FORMAT = "asalto-dice/1";
const MAX_FACES = 100;

export const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

const tagged = (tag, value) => new TextEncoder().encode(`${FORMAT}/${tag}\n${canonical(value)}`);

export const digest = async (tag, value) => hex(await (await primitives()).sha256(tagged(tag, value)));

export async function isSigned(key, sig, body) {
  const { verify } = await primitives();
  try {
    return await verify(key, sig, tagged("record", body));
  } catch {
    return false;
  }
}

export const goesOn = (faces, explode) => explode !== null && faces.at(-1) >= explode && faces.length < MAX_FACES;

export async function derive(seed, seal, nonce, n, { count, sides, explode }) {
  const { hmac } = await primitives();
  const fair = 2 ** 32 - (2 ** 32 % sides);
  const dice = [];
  async function draw(die, explosion) {
    for (let attempt = 0;; attempt++) {
      const mac = await hmac(seed, tagged("die", [seal, nonce, n, die, explosion, attempt]));
      const x = parseInt(hex(mac).slice(0, 8), 16);
      if (x < fair) return (x % sides) + 1;
    }
  }
  for (let die = 0; die < count; die++) {
    const faces = [];
    while (!faces.length || goesOn(faces, explode)) faces.push(await draw(die, faces.length));
    dice.push(faces);
  }
  return dice;
}
