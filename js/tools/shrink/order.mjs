// Puts like functions side by side, since gzip finds only near repeats, and the nearer the cheaper.
import { OP, writeBody } from "./binary.mjs";

/** @typedef {import("./binary.mjs").Func} Func */

/** How many n-grams on a function's likeness has faded to 1/e. */
const MEMORY = 8000;

/** @type {(func: Func) => number[]} Its distinct runs of four bytes. */
function gramsOf(func) {
  let gram = 0;
  return [...new Set(writeBody(func).map((byte) => (gram = (gram << 8) | byte)))];
}

/**
 * Greedy nearest neighbour: next is the function that shares the most with the last few, for its size. An
 * n-gram counts for less the more functions have it.
 * @type {(functions: Func[], sizeExponent: number) => Func[]}
 */
function orderByLikeness(functions, sizeExponent) {
  const left = new Set(functions.map((func) => ({ func, grams: gramsOf(func), likeness: 0 })));
  /** @type {Map<number, { grams: number[], likeness: number }[]>} */
  const holders = new Map();
  for (const entry of left) {
    for (const gram of entry.grams) {
      if (!holders.has(gram)) holders.set(gram, []);
      holders.get(gram)?.push(entry);
    }
  }
  return functions.map(() => {
    const next = [...left].reduce((best, entry) => (entry.likeness > best.likeness ? entry : best));
    left.delete(next);
    for (const entry of left) entry.likeness *= Math.exp(-next.grams.length / MEMORY);
    for (const gram of next.grams) {
      const sharing = holders.get(gram) ?? [];
      for (const entry of sharing) entry.likeness += 1 / sharing.length / entry.grams.length ** sizeExponent;
    }
    return next.func;
  });
}

/**
 * The functions that are called most come first, where an index takes one byte.
 * @type {(functions: Func[], imported: number, sizeExponent: number) => Func[]}
 */
export function orderFunctions(functions, imported, sizeExponent) {
  /** @type {Map<number, number>} */
  const calls = new Map();
  for (const { op, index } of functions.flatMap(({ code }) => code)) {
    if (op === OP.call) calls.set(index, (calls.get(index) ?? 0) + 1);
  }
  const byCalls = [...functions].sort((a, b) => (calls.get(b.index) ?? 0) - (calls.get(a.index) ?? 0));
  const tiers = [byCalls.slice(0, 128 - imported), byCalls.slice(128 - imported)];
  return tiers.flatMap((tier) => orderByLikeness(tier, sizeExponent));
}
