// Checks an export, as dice/verifier.py does. The tests hold the two to the same verdicts.

import { canonical, derive, digest, FORMAT, goesOn, isObject, isSigned } from "./format.js";

const SEQUEL_FORMAT = "asalto-dice-sequel/1";
const MAX_NESTING = 32;
const BETWEEN_PAUSES_MS = 30;

// `fault` is one of the pages' message codes; `seq` is the first bad record, if there is one.
export class Unsound extends Error {
  constructor(fault, seq = null) {
    super(fault);
    Object.assign(this, { fault, seq });
  }
}

function require(condition, fault) {
  if (!condition) throw new Unsound(fault);
}

const isHex = (value, size = 32) => typeof value === "string" && value.length === 2 * size && !/[^0-9a-f]/.test(value);
const isCount = (value) => Number.isInteger(value) && value >= 0;
const isHexOrNull = (value) => value === null || isHex(value);
const COMMON = { log: isHex, seq: isCount, prev: isHexOrNull, time: isCount, type: Boolean };
const SHAPES = new Map(Object.entries({
  start: { key: isHex },
  seal: { seed_hash: isHex },
  declare: { seal: isHex, nonce: isHexOrNull, terms_hash: isHex },
  roll: { seal: isHex, n: isCount, terms_hash: isHex },
  close: { seal: isHex, public: (value) => typeof value === "boolean" },
  reveal: { seal: isHex },
  void: { seal: isHex, n: isCount },
  rotate: { key: isHex },
  restore: { key: isHex },
}));

function isPlain(value, depth) {
  if (typeof value === "number") return Number.isSafeInteger(value);
  if (typeof value === "string") return !/\p{Surrogate}/u.test(value);
  if (value === null || typeof value !== "object") return true;
  return depth > 0 && Object.entries(value).every(([key, item]) => isPlain(key, 0) && isPlain(item, depth - 1));
}

function parse(text) {
  let value;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new Unsound("unreadable");
  }
  // Once parsed, 1.0 cannot be told from 1.
  require(isPlain(value, MAX_NESTING) && !/\d[.eE]/.test(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "")), "unreadable");
  return value;
}

// With `checked`, the bodies of a chain that was found sound before, the text may be a sequel to that chain.
// A sequel opens only the seals of its own records and of `roll`, so its findings say nothing of other rolls.
export async function verify(text, onProgress = () => {}, { checked = [], roll = null } = {}) {
  const file = parse(text);
  const { format, records: sent, openings } = isObject(file) ? file : {};
  const earlier = format === SEQUEL_FORMAT ? checked.map((body) => ({ body })) : [];
  require(Array.isArray(sent) && Array.isArray(openings), "unreadable");
  require(earlier.length || (format === FORMAT && sent.length), "unreadable");
  const records = earlier.concat(sent);
  const walk = new Walk(openings, earlier.length, roll);
  let paused = performance.now();
  for (const [seq, record] of records.entries()) {
    try {
      await (seq < earlier.length ? walk.recall(record, earlier[seq + 1]) : walk.take(seq, record));
    } catch (error) {
      throw error instanceof Unsound ? new Unsound(error.fault, seq) : error;
    }
    if (performance.now() - paused > BETWEEN_PAUSES_MS) {
      onProgress(seq / records.length);
      await new Promise((resume) => setTimeout(resume));
      paused = performance.now();
    }
  }
  require(!walk.openings.size, "opening");
  return walk.finish(records);
}

class Walk {
  log = null;
  prev = null;
  keys = [];
  moves = [];
  restores = [];
  seals = new Map();
  rolls = new Map();
  openings = new Map();
  open = new Set();
  toRetire = new Set();

  constructor(openings, earlier, askedRoll) {
    Object.assign(this, { earlier, askedRoll });
    for (const opening of openings) {
      require(isObject(opening) && isHex(opening.record) && !this.openings.has(opening.record), "opening");
      this.openings.set(opening.record, opening);
    }
  }

  async take(seq, record) {
    const body = await this.signedBody(seq, record);
    await this.follow(await digest("record", body), body);
  }

  // A record whose signature and link were checked before. Its successor names its id, which saves hashing it.
  async recall(record, successor) {
    const body = JSON.parse(record.body);
    this.log = body.log;
    await this.follow(successor ? JSON.parse(successor.body).prev : await digest("record", body), body);
  }

  async follow(id, body) {
    this.prev = id;
    if (body.type === "restore") (body.key === this.keys.at(-1) ? this.restores : this.moves).push(body.seq);
    require(!this.toRetire.size || (body.type === "close" && this.toRetire.has(body.seal)), "order");
    if (body.type === "seal") await this.takeSeal(id, body);
    else if (body.seal) await this.takeUnder(this.seals.get(body.seal), id, body);
    else if (body.type === "restore") this.toRetire = new Set(this.open);
    if (body.key) this.keys.push(body.key);
  }

  finish(records) {
    const rolls = [...this.rolls.values()];
    for (const roll of rolls) roll.isVoid = roll.n >= (roll.seal.voidFrom ?? Infinity);
    const count = (test) => rolls.filter(test).length;
    const counts = Object.fromEntries(
      ["checked", "waiting", "secret"].map((state) => [state, count((roll) => roll.state === state)]),
    );
    Object.assign(counts, {
      server_only: count((roll) => roll.seal.nonce === null),
      void: count((roll) => roll.isVoid),
    });
    const { log, keys, moves, restores, seals, earlier } = this;
    return { log, keys, moves, restores, seals, rolls: this.rolls, records, earlier, counts: earlier ? null : counts };
  }

  async signedBody(seq, record) {
    require(isObject(record) && typeof record.body === "string" && isHex(record.sig, 64), "malformed");
    const body = parse(record.body);
    require(isObject(body) && canonical(body) === record.body && SHAPES.has(body.type), "malformed");
    const shape = Object.entries({ ...COMMON, ...SHAPES.get(body.type) });
    require(Object.keys(body).length === shape.length, "malformed");
    require(shape.every(([name, isValid]) => isValid(body[name])), "malformed");
    this.log ??= body.log;
    const follows = body.log === this.log && body.seq === seq && body.prev === this.prev;
    require((body.type === "start") === (seq === 0) && follows, "sequence");
    const key = ["start", "restore"].includes(body.type) ? body.key : this.keys.at(-1);
    require(await isSigned(key, record.sig, body), "signature");
    return body;
  }

  opening(id) {
    const found = this.openings.get(id);
    this.openings.delete(id);
    return found;
  }

  async takeSeal(id, body) {
    const opening = this.opening(id);
    if (opening) require(isHex(opening.seed) && (await digest("seed", opening.seed)) === body.seed_hash, "opening");
    this.seals.set(id, { id, seed: opening?.seed, withheld: !opening, rolls: 0 });
    this.open.add(id);
  }

  async takeUnder(seal, id, body) {
    require(seal && Boolean(seal.closed) === ["reveal", "void"].includes(body.type), "order");
    if (body.type === "declare") {
      require(!seal.declared, "order");
      Object.assign(seal, { declared: true, nonce: body.nonce });
      seal.terms = await this.terms(seal, id, body);
    } else if (body.type === "roll") {
      require(seal.declared && body.n === seal.rolls++, "order");
      seal.isAsked ||= id === this.askedRoll;
      const terms = await this.terms(seal, id, body);
      this.rolls.set(id, { seal, n: body.n, terms, state: await this.stateOf(seal, body.n, terms) });
    } else if (body.type === "void") {
      require(body.n < seal.rolls, "order");
      seal.voidFrom = Math.min(body.n, seal.voidFrom ?? Infinity);
    } else {
      require(seal.rolls || !body.public, "order");
      const owesOpenings = (body.public ?? true) && (body.seq >= this.earlier || seal.isAsked);
      require(!(owesOpenings && seal.withheld), "withheld");
      seal.closed = true;
      this.open.delete(seal.id);
      this.toRetire.delete(seal.id);
    }
  }

  async terms(seal, id, body) {
    const opening = this.opening(id);
    seal.withheld ||= !opening;
    if (!opening) return null;
    require(isHex(opening.salt) && isObject(opening.terms), "opening");
    require((await digest("terms", [opening.salt, opening.terms])) === body.terms_hash, "opening");
    return opening.terms;
  }

  async stateOf(seal, n, terms) {
    if (!terms) return "secret";
    const { purpose, count, sides, explode, faces } = terms;
    const isDie = (die) =>
      Array.isArray(die) && die.length > 0 && die.length <= 100 &&
      die.every((face, at) =>
        isCount(face) && face >= 1 && face <= sides && goesOn(die.slice(0, at + 1), explode) === at < die.length - 1
      );
    const described = typeof purpose === "string" && isCount(sides) && sides >= 1 && sides <= 2 ** 32 &&
      (explode === null || isCount(explode));
    require(described && Array.isArray(faces) && faces.length === count && faces.every(isDie), "faces");
    if (!seal.seed) return "waiting";
    require(canonical(await derive(seal.seed, seal.id, seal.nonce, n, terms)) === canonical(faces), "faces");
    return "checked";
  }
}
