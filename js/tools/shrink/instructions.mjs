// Shorter spellings of single instructions, which Binaryen does not know.
import { leb, OP, TYPE } from "./binary.mjs";

/**
 * @typedef {import("./binary.mjs").Instruction} Instruction
 * @typedef {import("./binary.mjs").Module} Module
 */

const V128_CONST = 12; // after the SIMD prefix

/** @type {(instruction: Instruction) => number | undefined} Its type, if it is a constant of 8 or 16 bytes. */
const typeOfLongConstant = ({ op, rest }) =>
  op === OP.f64 ? TYPE.f64 : op === OP.simd && rest[0] === V128_CONST ? TYPE.v128 : undefined;

/**
 * A constant pool: each long constant that is used again becomes an immutable global, the commonest first.
 * @type {(module: Module) => void}
 */
export function poolConstants({ functions, globals }) {
  /** @type {Map<string, Instruction[]>} */
  const uses = new Map();
  for (const instruction of functions.flatMap(({ code }) => code).filter(typeOfLongConstant)) {
    const key = instruction.rest.join();
    if (!uses.has(key)) uses.set(key, []);
    uses.get(key)?.push(instruction);
  }
  for (const alike of [...uses.values()].sort((a, b) => b.length - a.length)) {
    const [first, second] = alike;
    if (!first || !second) break;
    const index = globals.push([typeOfLongConstant(first) ?? 0, 0, first.op, ...first.rest, OP.end]) - 1;
    for (const use of alike) Object.assign(use, { op: OP.global, rest: leb(index) });
  }
}

/**
 * Moves a small constant that is added to an address into the load's own offset. An offset does not wrap round
 * as the sum does, but only a load from under 8 KB could tell: that is the far end of the stack.
 * @type {(module: Module) => void}
 */
export function foldOffsets({ functions }) {
  for (const func of functions) {
    /** @type {Instruction[]} */
    const code = [];
    for (const instruction of func.code) {
      const [constant, sum] = code.slice(-2);
      const [alignment = 0, offset] = instruction.rest;
      const isPlainLoad = instruction.op >= OP.first_load && instruction.op <= OP.last_load && offset === 0;
      if (isPlainLoad && sum?.op === OP.add && constant?.op === OP.i32 && isSmall(constant.rest)) {
        code.splice(-2, 2, { ...instruction, rest: [alignment, ...constant.rest] });
      } else code.push(instruction);
    }
    func.code = code;
  }
}

/** @type {(bytes: number[]) => boolean} A signed LEB128 from 0 to 8191, which reads the same as an unsigned one. */
const isSmall = (bytes) => bytes.length <= 2 && (bytes.at(-1) ?? 0) < 64;
