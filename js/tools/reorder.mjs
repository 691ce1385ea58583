// Puts a module's functions in an order that compresses well, and changes nothing else: reorder.mjs MODULE
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { output } from "./paths.mjs";

const CODE_SECTION = 10;
const PHRASE_BYTES = 6;
const GZIP_WINDOW = 32_768; // bytes

/** @typedef {{ uses: number, lastUse: number }} Phrase A run of bytes, and where in the new order it last was. */

/** @type {(module: Buffer) => Buffer[]} */
function readBodies(module) {
  let at = 8; // past the magic number and the version
  /** @type {() => number} LEB128. */
  const readNumber = () => {
    const byte = module.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  const readBlock = () => {
    const length = readNumber();
    return module.subarray(at, (at += length));
  };
  while (readNumber() !== CODE_SECTION) readBlock();
  readNumber(); // the section's length
  return Array.from({ length: readNumber() }, readBlock);
}

/** @type {(bodies: Buffer[]) => { index: number, bytes: number, phrases: Phrase[] }[]} */
function findPhrases(bodies) {
  /** @type {Map<string, Phrase>} */
  const known = new Map();
  return bodies.map((body, index) => {
    const texts = new Set(Array.from(body, (_, at) => body.toString("latin1", at, at + PHRASE_BYTES)));
    const phrases = [...texts].map((text) => {
      const phrase = known.get(text) ?? { uses: 0, lastUse: -Infinity };
      known.set(text, phrase);
      phrase.uses++;
      return phrase;
    });
    return { index, bytes: body.length, phrases };
  });
}

/** @type {(phrases: Phrase[], now: number) => number} A rare phrase counts for more, and so does a near one. */
function familiarity(phrases, now) {
  let sum = 0;
  for (const { uses, lastUse } of phrases) {
    if (now - lastUse < GZIP_WINDOW) sum += 1 / (uses * (GZIP_WINDOW / 2 + now - lastUse));
  }
  return sum / phrases.length;
}

/** @type {(bodies: Buffer[]) => number[]} Next is always the function that gzip has lately seen the most of. */
function chooseOrder(bodies) {
  const left = findPhrases(bodies);
  const order = [];
  for (let now = 0; left.length > 0;) {
    const scores = left.map(({ phrases }) => familiarity(phrases, now));
    for (const { index, bytes, phrases } of left.splice(scores.indexOf(Math.max(...scores)), 1)) {
      now += bytes;
      for (const phrase of phrases) phrase.lastUse = now;
      order.push(index);
    }
  }
  return order;
}

// In the text, calls go by name, so the functions can simply be moved.
const path = resolve(process.argv[2] ?? "");
const text = output("wasm-dis", [path]).toString();
const [head, ...functions] = text.slice(0, text.lastIndexOf("\n )") + 3).split(/(?=\n \(func )/);
const ordered = chooseOrder(readBodies(readFileSync(path))).map((index) => functions[index]);
writeFileSync(`${path}.wat`, [head, ...ordered, ")"].join(""));
const compactly = ["--shrink-level", "2", "--generate-stack-ir", "--optimize-stack-ir"];
output("wasm-opt", [`${path}.wat`, "--all-features", ...compactly, "-o", path]);
