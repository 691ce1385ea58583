// Respells a WebAssembly module so that it gzips smaller, and computes the same: shrink.mjs FROM TO NAMES [TRIES]
// NAMES is a JSON file that gives exports their short names. The size varies by a kilobyte with the order of the
// functions, so TRIES orders are made and the best is kept.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { readModule, writeModule } from "./shrink/binary.mjs";
import { foldOffsets, poolConstants } from "./shrink/instructions.mjs";
import { liveRanges } from "./shrink/live_ranges.mjs";
import { allocateLocals } from "./shrink/locals.mjs";
import { orderFunctions } from "./shrink/order.mjs";

/** @typedef {import("./shrink/binary.mjs").Func} Func */

const [from = "", to = "", names = "", tries = "1"] = process.argv.slice(2);
const module = readModule(readFileSync(from));
const shortNames = JSON.parse(readFileSync(names, "utf8"));
for (const entry of module.exports) entry.name = shortNames[entry.name] ?? entry.name;
foldOffsets(module);
poolConstants(module);

const read = new Map(module.functions.map((func) => [func.index, { func, ranges: liveRanges(func) }]));
/** @type {(func: Func) => import("./shrink/live_ranges.mjs").Range[]} */
const rangesOf = ({ index }) => read.get(index)?.ranges ?? [];

// Likeness shows only once the locals are alike, and the best locals depend on the order.
const draft = allocateLocals(module.functions, rangesOf, 1);
const candidates = Array.from({ length: Number(tries) }, (_, attempt) => {
  const order = orderFunctions(draft, module.imported, 0.85 - 0.03 * attempt);
  const ordered = order.flatMap(({ index }) => read.get(index)?.func ?? []);
  const bytes = writeModule({ ...module, functions: allocateLocals(ordered, rangesOf, 3) });
  return { bytes, size: gzipSync(bytes, { level: 9 }).length };
});
writeFileSync(to, candidates.reduce((best, next) => (next.size < best.size ? next : best)).bytes);
