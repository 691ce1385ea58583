// What keeps the download small: native/, and tools/shrink.mjs.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../tools/paths.mjs";
import { type Func, namesLocal, OP, readModule } from "../tools/shrink/binary.mjs";
import { liveRanges } from "../tools/shrink/live_ranges.mjs";
import { allocateLocals } from "../tools/shrink/locals.mjs";

interface Allocator {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (block: number) => void;
}

function newAllocator(): Allocator {
  const module = new WebAssembly.Module(readFileSync("dist/carom-simd.wasm"));
  const host = { before_step() {}, contact() {}, spell() {} };
  return new WebAssembly.Instance(module, { host }).exports as unknown as Allocator;
}

const randomBelow = (seed: number) => (limit: number) =>
  Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);

test("malloc's blocks are aligned and apart, and join up again when they are freed", () => {
  const { memory, malloc, free } = newAllocator();
  const below = randomBelow(1);
  const start = memory.buffer.byteLength;
  const held: { at: number; size: number; mark: number }[] = [];
  const release = () => {
    const [{ at, size, mark }] = held.splice(below(held.length), 1) as [(typeof held)[0]];
    expect(new Uint8Array(memory.buffer, at, size).every((byte) => byte === mark)).toBe(true);
    free(at);
  };
  for (let turn = 0; turn < 3000; turn++) {
    const size = below(2 << below(17));
    const at = malloc(size);
    expect(at > start && at % 16 === 0).toBe(true);
    new Uint8Array(memory.buffer, at, size).fill(turn % 256);
    held.push({ at, size, mark: turn % 256 });
    if (below(3) > 0) release();
  }
  while (held.length > 0) release();
  const end = memory.buffer.byteLength;
  expect(malloc(end - start - 16)).toBe(start + 16);
  expect([malloc(2 ** 31 - 1), malloc(2 ** 32 - 1), memory.buffer.byteLength]).toEqual([0, 0, end]);
});

const library = readdirSync(`${ROOT}/src`, { recursive: true, encoding: "utf8" })
  .filter((it) => /\.[ch]$/.test(it))
  .map((it) => readFileSync(`${ROOT}/src/${it}`, "utf8"))
  .join("");

test.each(["hot_functions.txt", "inlined_functions.txt"])("each function that %s names exists", (file) => {
  const names = readFileSync(`native/${file}`, "utf8").match(/^\w+$/gm) ?? [];
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !new RegExp(`[ *]${name}\\(`).test(library))).toEqual([]);
});

test("the library formats text only in the ways that the package's snprintf knows", () => {
  const strings = library.replace(/__asm__.*/g, "").match(/"(?:[^"\\\n]|\\.)*"/g) ?? [];
  expect(strings.length).toBeGreaterThan(500);
  expect(strings.filter((it) => it.replace(/%(\.\*s|0[24]X|[scdu%])/g, "").includes("%"))).toEqual([]);
});

/** Runs a function's branches at random, and lists which write each read of a local saw. */
function traceReads({ code, parameters }: Func, seed: number): number[] {
  const below = randomBelow(seed);
  const ends = new Map<number, number>(); // from a block, an if or an else to what closes it
  const enclosing: number[][] = [];
  let open: number[] = [];
  code.forEach(({ op }, at) => {
    enclosing.push(open);
    if (op === OP.end || op === OP.else) ends.set(open[0]!, at);
    if (op === OP.end || op === OP.else) open = open.slice(1);
    if (op >= OP.block && op <= OP.else) open = [at, ...open];
  });
  const writers = Array.from({ length: parameters }, (_, index) => -1 - index);
  const reads: number[] = [];
  for (let at = 0, left = 3000; at < code.length && left > 0; at++, left--) {
    const { op, index, depths } = code[at]!;
    if (op === OP.get) reads.push(writers[index] ?? NaN);
    else if (namesLocal(op)) writers[index] = at;
    else if (op === OP.return || op === OP.unreachable) break;
    else if (op === OP.else || (op === OP.if && below(2))) at = ends.get(at)!;
    else if (depths.length > 0 && (op !== OP.br_if || below(3) === 0)) {
      const target = enclosing[at]![depths[below(depths.length)]!];
      if (target === undefined) break;
      at = code[target]!.op === OP.loop ? target : ends.get(target)! - 1;
    }
  }
  return reads;
}

test("with its locals renumbered, each read sees the write that it saw before, on any path", () => {
  const { functions } = readModule(readFileSync("dist/carom-simd.wasm"));
  const sample = functions.filter((_, place) => place % 4 === 0);
  const renumbered = allocateLocals(sample, liveRanges, 1);
  expect(renumbered.map((it) => it.locals.length)).not.toEqual(sample.map((it) => it.locals.length));
  for (let seed = 0; seed < 10; seed++) {
    const traces = (all: Func[]) => all.map((func) => traceReads(func, seed).join());
    expect(traces(renumbered)).toEqual(traces(sample));
  }
});
