// Register allocation for compression. The numbers of locals are nearly a third of the gzipped code, and any
// colouring of the live ranges runs alike. So each range takes the local that makes the code around it repeat
// the most of what gzip has lately seen.
import { namesLocal, OP, TYPE, writeBody } from "./binary.mjs";

/**
 * @typedef {import("./binary.mjs").Func} Func
 * @typedef {import("./live_ranges.mjs").Range} Range
 */

const GZIP_WINDOW = 32768; // bytes
const LONGEST_GRAM = 4; // instructions
const CHOICES = 12; // of the free locals, for each range
const RUN = 32; // locals
const UNCHOSEN = -1;

/**
 * Each type starts at its own number in every function, so that like code gets like numbers. Those of f64
 * are also the commonest opcodes, which have short Huffman codes.
 * @type {Record<number, number>}
 */
const FIRST_LOCAL = { 0x7f: 0, 0x7e: 28, 0x7c: 32, 0x7d: 64, 0x7b: 64 }; // i32, i64, f64, f32, v128

/** Counts of the n-grams in a run of tokens, by hash. A token is a number that stands for an instruction. */
class Grams {
  counts = new Uint16Array(1 << 20);

  /**
   * Adds `change` to the count of each n-gram that holds the token at `at` and starts no earlier than `from`.
   * @type {(tokens: Int32Array, at: number, change: number, from?: number) => number} How familiar they were.
   */
  visit(tokens, at, change, from = at - LONGEST_GRAM + 1) {
    let score = 0;
    for (let start = Math.max(from, 0); start <= at; start++) {
      let hash = 1;
      for (let end = start; end < start + LONGEST_GRAM; end++) {
        const token = tokens[end] ?? UNCHOSEN;
        if (token === UNCHOSEN) break;
        hash = Math.imul(hash ^ (hash >>> 15) ^ token, 0x9e3779b1);
        if (end < at || end === start) continue;
        const count = this.counts[hash >>> 12] ?? 0;
        if (change !== 0) this.counts[hash >>> 12] = count + change;
        else if (count > 0) score += 33 - Math.clz32(count); // grows as the logarithm of the count
      }
    }
    return score;
  }

  /** @type {(tokens: Int32Array, change: number) => void} */
  addAll(tokens, change) {
    for (let at = 0; at < tokens.length; at++) this.visit(tokens, at, change, at);
  }
}

/**
 * Locals are declared in runs of one type. Unused ones fill each run out to a round number, so that most functions
 * have one of a few declarations.
 * @type {(sparse: number[], parameters: number) => number[]}
 */
function withEvenRuns(sparse, parameters) {
  const types = [...sparse];
  if (types.length === parameters) return types;
  const isShort = types.length < RUN && types.at(-1) === TYPE.i32;
  const end = isShort ? parameters + RUN : Math.ceil(types.length / RUN) * RUN;
  for (let local = parameters + 1; local < end; local++) {
    const previous = types[local - 1];
    if (previous !== undefined && (isShort || local % RUN !== 0)) types[local] ??= previous;
  }
  for (let local = end - 2; local >= parameters; local--) types[local] ??= types[local + 1] ?? 0;
  return types;
}

/** The choice of locals for one function. */
class Colouring {
  /** @type {Map<Range, number>} */
  chosen = new Map();

  /**
   * @param {Func} func
   * @param {Int32Array} tokens
   * @param {Grams} grams
   */
  constructor(func, tokens, grams) {
    this.func = func;
    this.tokens = tokens;
    this.grams = grams;
    this.types = func.locals.slice(0, func.parameters);
  }

  /** @type {(range: Range, local: number, change: number) => number} Spells it so, and returns the score. */
  spell(range, local, change) {
    let score = 0;
    for (const at of range.mentions) this.tokens[at] = UNCHOSEN;
    for (const at of range.mentions) {
      this.tokens[at] = 4 * local + (this.func.code[at]?.op ?? 0) - OP.get;
      score += this.grams.visit(this.tokens, at, change);
    }
    return score;
  }

  /** @type {(range: Range, local: number) => void} */
  assign(range, local) {
    this.spell(range, local, 1);
    this.chosen.set(range, local);
    this.types[local] = this.func.locals[range.local] ?? 0;
  }

  /** @type {(range: Range) => number[]} */
  choicesFor(range) {
    const { parameters, locals } = this.func;
    const type = locals[range.local] ?? 0;
    const taken = new Set([...range.conflicts].map((other) => this.chosen.get(other)));
    const choices = [];
    // A parameter does not start at zero.
    for (let local = range.atEntry ? parameters : 0; choices.length < CHOICES; local++) {
      if (local >= parameters) local = Math.max(local, FIRST_LOCAL[type] ?? 0);
      if (local === FIRST_LOCAL[0x7c] && type !== 0x7c && choices.length > 0) break;
      if (!taken.has(local) && (this.types[local] ?? type) === type) choices.push(local);
    }
    return choices;
  }

  /** @type {(range: Range) => void} */
  choose(range) {
    for (const at of this.chosen.has(range) ? range.mentions : []) {
      this.grams.visit(this.tokens, at, -1);
      this.tokens[at] = UNCHOSEN;
    }
    const choices = this.choicesFor(range);
    const scores = choices.map((local) => this.spell(range, local, 0));
    this.assign(range, choices[scores.indexOf(Math.max(...scores))] ?? 0);
  }

  /** @returns {Func} */
  result() {
    const { func, types } = this;
    const code = func.code.map((instruction) => ({ ...instruction }));
    for (const [range, index] of this.chosen) {
      for (const at of range.mentions) Object.assign(code[at] ?? {}, { index });
    }
    return { ...func, locals: withEvenRuns(types, func.parameters), code };
  }
}

/**
 * @param {Func[]} functions In the order that they will be written.
 * @param {(func: Func) => Range[]} rangesOf
 * @param {number} rounds A later round chooses each local again, knowing all the others.
 * @returns {Func[]}
 */
export function allocateLocals(functions, rangesOf, rounds) {
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {(instruction: import("./binary.mjs").Instruction) => number} */
  const tokenOf = ({ op, index, rest }) => {
    if (namesLocal(op)) return UNCHOSEN;
    const key = `${op} ${index} ${rest.join()}`;
    if (!known.has(key)) known.set(key, (1 << 16) + known.size);
    return known.get(key) ?? 0;
  };
  const grams = new Grams();
  /** @type {{ tokens: Int32Array, end: number }[]} */
  const seen = [];
  let written = 0;

  return functions.map((func) => {
    const tokens = Int32Array.from(func.code, tokenOf);
    grams.addAll(tokens, 1);
    const colouring = new Colouring(func, tokens, grams);
    /** @type {Range[]} */
    const free = [];
    for (const range of rangesOf(func)) {
      if (range.atEntry && range.local < func.parameters) colouring.assign(range, range.local);
      else free.push(range);
    }
    // Short, busy ranges go first: they can share the few numbers that are commonest.
    free.sort((a, b) => b.mentions.length ** 2 / b.length - a.mentions.length ** 2 / a.length);
    for (let round = 0; round < rounds; round++) for (const range of free) colouring.choose(range);

    written += writeBody(func).length;
    seen.push({ tokens, end: written });
    while (seen[0] && seen[0].end < written - GZIP_WINDOW) grams.addAll(seen.shift()?.tokens ?? tokens, -1);
    return colouring.result();
  });
}
