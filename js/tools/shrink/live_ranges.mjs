// Liveness analysis: splits a function's locals into live ranges, and finds which of them interfere.
import { namesLocal, OP } from "./binary.mjs";

/**
 * @typedef {object} Range The writes of a local that can reach the same reads, with those reads.
 * @property {number} local
 * @property {number[]} mentions The places in the code that read or write it.
 * @property {number} length At how many points it is live.
 * @property {boolean} atEntry It holds an argument, or the zero that a local starts with.
 * @property {Set<Range>} conflicts The ranges that cannot share its local.
 */

const NO_WAY_ON = [OP.unreachable, OP.else, OP.br, OP.br_table, OP.return];

/** @type {(code: import("./binary.mjs").Instruction[]) => number[][]} What can run just before each instruction. */
function predecessorsOf(code) {
  const before = code.map((_, at) => (at === 0 || NO_WAY_ON.includes(code[at - 1]?.op ?? 0) ? [] : [at - 1]));
  /** @type {{ op: number, start: number, exits: number[] }[]} */
  const open = [{ op: OP.block, start: 0, exits: [] }];
  code.forEach(({ op, depths }, at) => {
    for (const depth of depths) {
      const target = open.at(-1 - depth);
      (target?.op === OP.loop ? before[target.start] : target?.exits)?.push(at);
    }
    if (op === OP.block || op === OP.loop || op === OP.if) open.push({ op, start: at, exits: [] });
    const closed = op === OP.else || op === OP.end ? open.pop() : undefined;
    if (!closed) return;
    // A false condition skips to just after the else, or with none to the end.
    if (closed.op === OP.if) before[op === OP.else ? at + 1 : at]?.push(closed.start);
    if (op === OP.else) open.push({ op, start: at, exits: [...closed.exits, at] });
    else before[at]?.push(...closed.exits);
  });
  return before;
}

/** @type {(instruction: import("./binary.mjs").Instruction | undefined) => boolean} */
const isWrite = (instruction) => instruction?.op === OP.set || instruction?.op === OP.tee;

/**
 * @param {import("./binary.mjs").Func} func
 * @returns {Range[]}
 */
export function liveRanges({ code, locals }) {
  const before = predecessorsOf(code);
  const after = code.map(() => /** @type {number[]} */ ([]));
  before.forEach((sources, at) => sources.forEach((source) => after[source]?.push(at)));
  const mentions = locals.map(() => /** @type {number[]} */ ([]));
  code.forEach(({ op, index }, at) => namesLocal(op) && mentions[index]?.push(at));

  /** @type {Range[]} */
  const ranges = [];
  const liveAfter = code.map(() => /** @type {Range[]} */ ([]));
  mentions.forEach((places, local) => {
    /** @type {(at: number) => boolean} */
    const writes = (at) => isWrite(code[at]) && code[at]?.index === local;
    // It is live on the way into each instruction that a walk back from a read comes to before a write.
    const live = new Set(places.filter((at) => !writes(at)));
    for (const at of live) for (const source of before[at] ?? []) if (!writes(source)) live.add(source);

    // A range is a connected part of the graph of those instructions and the writes.
    const taken = new Set();
    for (const seed of places) {
      if (taken.has(seed)) continue;
      /** @type {Range} */
      const range = { local, mentions: [], length: 0, atEntry: false, conflicts: new Set() };
      const part = new Set([seed]);
      for (const at of part) {
        const onward = (after[at] ?? []).filter((next) => live.has(next));
        for (const next of onward) part.add(next);
        if (live.has(at)) for (const source of before[at] ?? []) part.add(source);
        if (isWrite(code[at]) && (onward.length > 0 || writes(at))) liveAfter[at]?.push(range);
      }
      range.mentions = places.filter((at) => part.has(at));
      range.length = part.size;
      range.atEntry = part.has(0) && live.has(0);
      for (const at of range.mentions) taken.add(at);
      ranges.push(range);
    }
  });

  // Two ranges conflict if one is live where the other is written. All are written at the entry.
  const atEntry = ranges.filter((range) => range.atEntry);
  for (const range of ranges) {
    const others = range.mentions.flatMap((at) => liveAfter[at] ?? []);
    for (const other of range.atEntry ? [...others, ...atEntry] : others) {
      if (other === range) continue;
      range.conflicts.add(other);
      other.conflicts.add(range);
    }
  }
  return ranges;
}
