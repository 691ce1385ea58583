// Reads and writes a WebAssembly module, as far as tools/shrink.mjs needs.

/**
 * @typedef {object} Instruction
 * @property {number} op Its first byte.
 * @property {number} index Of the local or the function that it names, if it does.
 * @property {number[]} rest Its other bytes.
 * @property {number[]} depths Of the blocks that it may branch to.
 *
 * @typedef {object} Func
 * @property {number} index In the module as it was read.
 * @property {number} type
 * @property {number} parameters How many of `locals` are.
 * @property {number[]} locals The type of each.
 * @property {Instruction[]} code
 *
 * @typedef {{ id: number, bytes: Uint8Array }} Section
 * @typedef {{ name: string, kind: number, index: number }} Export
 *
 * @typedef {object} Module
 * @property {Section[]} sections
 * @property {number} imported How many functions are.
 * @property {Func[]} functions
 * @property {number[][]} globals The bytes of each.
 * @property {Export[]} exports
 */

// prettier-ignore
export const OP = {
  unreachable: 0x00, block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b, br: 0x0c, br_if: 0x0d,
  br_table: 0x0e, return: 0x0f, call: 0x10, call_indirect: 0x11, get: 0x20, set: 0x21, tee: 0x22,
  global: 0x23, first_load: 0x28, last_load: 0x35, i32: 0x41, f32: 0x43, f64: 0x44, add: 0x6a, bulk: 0xfc,
  simd: 0xfd,
};
export const TYPE = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };
const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, start: 8, element: 9, code: 10 };
/** How many follow each saturating conversion, and then memory.init, data.drop, memory.copy and memory.fill. */
const BULK_OPERANDS = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];
const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];

/** @type {(value: number, low: number, high: number) => boolean} */
const within = (value, low, high) => value >= low && value <= high;

/** @type {(op: number) => boolean} */
export const namesLocal = (op) => within(op, OP.get, OP.tee);

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++] ?? 0;
  }

  /** Unsigned LEB128. */
  number() {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    return value;
  }

  /** Bytes that follow their length. */
  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** @type {<T>(item: (reader: Reader) => T) => T[]} Items that follow their count. */
  list(item) {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

/** @type {(value: number) => number[]} */
export const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);

/** @type {(items: (number | number[])[]) => number[]} After their count. */
const list = (items) => leb(items.length).concat(items.flat());

/** @type {(what: string) => never} */
function refuse(what) {
  throw new Error(`the module has ${what}, which tools/shrink does not know`);
}

/** @type {(reader: Reader, count: number) => void} */
function skipNumbers(reader, count) {
  for (let left = count; left > 0; left--) reader.number();
}

/** @type {(reader: Reader) => number} Passes an access to memory, and says where its alignment is. */
function skipAccess(reader) {
  const alignment = reader.at;
  skipNumbers(reader, 2);
  return alignment;
}

/** @type {(reader: Reader) => number | undefined} Like `skipAccess`, for what follows the SIMD prefix. */
function skipSimd(reader) {
  const op = reader.number();
  const alignment = op <= 11 || within(op, 84, 93) ? skipAccess(reader) : undefined;
  if (within(op, 12, 13)) reader.at += 16; // a constant, or a shuffle
  if (within(op, 21, 34) || within(op, 84, 91)) reader.at++; // a lane
  return alignment;
}

/** @type {(reader: Reader) => Instruction} */
function readInstruction(reader) {
  const op = reader.byte();
  if (namesLocal(op) || op === OP.call) return { op, index: reader.number(), rest: [], depths: [] };
  const start = reader.at;
  let alignment;
  /** @type {number[]} */
  let depths = [];
  if (op === OP.br || op === OP.br_if) depths = [reader.number()];
  else if (op === OP.br_table) depths = [...reader.list((it) => it.number()), reader.number()];
  else if (op === OP.call_indirect) skipNumbers(reader, 2);
  else if (within(op, OP.block, OP.if) || within(op, 0x23, 0x24) || within(op, 0x3f, 0x42)) reader.number();
  else if (within(op, 0x28, 0x3e)) alignment = skipAccess(reader);
  else if (op === OP.f32 || op === OP.f64) reader.at += op === OP.f32 ? 4 : 8;
  else if (op === OP.simd) alignment = skipSimd(reader);
  else if (op === OP.bulk) skipNumbers(reader, BULK_OPERANDS[reader.byte()] ?? refuse("a table instruction"));
  else if (within(op, 0x06, 0x0a) || within(op, 0x12, 0x19) || within(op, 0x1c, 0x27) || op > 0xc4) {
    refuse(`the instruction ${op}`);
  }
  const rest = [...reader.bytes.subarray(start, reader.at)];
  // An alignment is only a hint, and Clang's varies from one access of a field to the next.
  if (alignment !== undefined) rest[alignment - start] = 0;
  return { op, index: -1, rest, depths };
}

/** @type {(reader: Reader) => number[]} Its type, whether it can change, a constant and an end. */
function readGlobal(reader) {
  const head = [reader.byte(), reader.byte()];
  const { op, rest } = readInstruction(reader);
  return [...head, op, ...rest, reader.byte()];
}

/** @type {(reader: Reader) => Export} */
const readExport = (reader) => ({
  name: Buffer.from(reader.sized()).toString(),
  kind: reader.byte(),
  index: reader.number(),
});

/** @type {(bytes: Uint8Array) => Module} */
export function readModule(bytes) {
  /** @type {Section[]} */
  const sections = [];
  for (const reader = new Reader(bytes.subarray(HEADER.length)); !reader.done;) {
    sections.push({ id: reader.byte(), bytes: reader.sized() });
  }
  /** @type {<T>(id: number, item: (reader: Reader) => T) => T[]} */
  const items = (id, item) =>
    new Reader(sections.find((it) => it.id === id)?.bytes ?? new Uint8Array()).list(item);

  const signatures = items(SECTION.type, (it) => ({ form: it.byte(), takes: it.sized(), gives: it.sized() }));
  const types = items(SECTION.function, (it) => it.number());
  const imports = items(SECTION.import, (it) => ({
    from: it.sized(),
    name: it.sized(),
    kind: it.byte(),
    type: it.number(),
  }));
  if (imports.some(({ kind }) => kind !== 0)) refuse("an import that is no function");

  const functions = items(SECTION.code, (it) => new Reader(it.sized())).map((body, place) => {
    const type = types[place] ?? 0;
    const parameters = signatures[type]?.takes ?? [];
    const declared = body.list((it) => Array(it.number()).fill(it.byte())).flat();
    const code = [];
    while (!body.done) code.push(readInstruction(body));
    const locals = [...parameters, ...declared];
    return { index: imports.length + place, type, parameters: parameters.length, locals, code };
  });
  const [globals, exports] = [items(SECTION.global, readGlobal), items(SECTION.export, readExport)];
  return { sections, imported: imports.length, functions, globals, exports };
}

/**
 * @param {Func} func
 * @param {(index: number) => number} renumber Gives each function's new index.
 * @returns {number[]} Its locals and its code.
 */
export function writeBody({ parameters, locals, code }, renumber = (index) => index) {
  const starts = [...locals.keys()].filter(
    (at) => at === parameters || (at > parameters && locals[at] !== locals[at - 1]),
  );
  const bytes = list(
    starts.map((at, run) => [...leb((starts[run + 1] ?? locals.length) - at), locals[at] ?? 0]),
  );
  for (const { op, index, rest } of code) {
    bytes.push(op, ...(index < 0 ? rest : leb(op === OP.call ? renumber(index) : index)));
  }
  return bytes;
}

/** @type {(module: Module) => Uint8Array} With the functions numbered in the order that they now have. */
export function writeModule({ sections, imported, functions, globals, exports }) {
  const places = new Map(functions.map(({ index }, place) => [index, imported + place]));
  /** @type {(index: number) => number} */
  const renumber = (index) => places.get(index) ?? index;

  /** @type {(entry: Export) => number[]} */
  const writeExport = ({ name, kind, index }) =>
    list([...Buffer.from(name)]).concat(kind, leb(kind === 0 ? renumber(index) : index));
  /** @type {(reader: Reader) => number[]} */
  const copyElements = (reader) => {
    const head = [reader.byte(), reader.byte(), reader.byte(), reader.byte()]; // of table 0, at a small offset
    if (head[0] !== 0 || head[3] !== OP.end) refuse("a kind of element segment");
    return [...head, ...list(reader.list((it) => leb(renumber(it.number()))))];
  };
  /** @type {(section: Section) => number[]} */
  const contentOf = ({ id, bytes }) => {
    if (id === SECTION.start) refuse("a start function");
    if (id === SECTION.function) return list(functions.map(({ type }) => leb(type)));
    if (id === SECTION.global) return list(globals);
    if (id === SECTION.export) return list(exports.map(writeExport));
    if (id === SECTION.element) return list(new Reader(bytes).list(copyElements));
    return id === SECTION.code ? list(functions.map((it) => list(writeBody(it, renumber)))) : [...bytes];
  };
  return Uint8Array.from(HEADER.concat(...sections.map((it) => [it.id].concat(list(contentOf(it))))));
}
