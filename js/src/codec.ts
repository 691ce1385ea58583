// How each type of value is laid out in the engine's memory. These check only that a value has the right
// type; its range is the engine's business.
import type { Body } from "./body.js";
import type { Core } from "./core.js";
import { CaromError, refuse } from "./error.js";
import type { Handle, Registry } from "./handle.js";
import type { Joint } from "./joint.js";
import type { Layers, Vec } from "./options.js";
import type { Shape } from "./shape.js";

export interface Codec<T> {
  read(core: Core, at: number): T;
  /** `key` names the value in errors. */
  write(core: Core, at: number, value: unknown, key: string): void;
}

/** CAROM_AUTO and CAROM_UNLIMITED, which are `null` here. */
export const ABSENT = -1;
/** CAROM_AUTO_XY, likewise. */
const ABSENT_XY = 1e300;
const ALL_LAYERS = Array.from({ length: 32 }, (_, layer) => layer);

export function asNumber(value: unknown, key: string): number {
  return typeof value === "number" ? value : refuse(key, value, "a number");
}

export function asWhole(value: unknown, key: string, max = Number.MAX_SAFE_INTEGER): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max;
  return fits ? value : refuse(key, value, `a whole number from 0 to ${max}`);
}

export function asFlag(value: unknown, key: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(key, value, "true or false");
}

export function asText(value: unknown, key: string): string {
  return typeof value === "string" && !value.includes("\0") ? value : refuse(key, value, "text with no NUL");
}

/** By shape and not by class, since the value may come from another realm. */
export function asBytes(value: unknown, key: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = typeof (value as Partial<ArrayBuffer> | null | undefined)?.byteLength === "number";
  return isBuffer
    ? new Uint8Array(value as ArrayBuffer)
    : refuse(key, value, "text, a Uint8Array or an ArrayBuffer");
}

export function asList(value: unknown, key: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(key, value, "a list");
}

export function asFunction<T>(value: T, key: string): T {
  return typeof value === "function" ? value : refuse(key, value, "a function");
}

export function asObject<T>(value: T, key: string): T & Readonly<Record<string, unknown>> {
  const fits = typeof value === "object" && value !== null && !Array.isArray(value);
  return fits ? (value as T & Record<string, unknown>) : refuse(key, value, "an object");
}

export function asChoice(value: unknown, key: string, names: readonly unknown[]): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(key, value, `one of "${names.join('", "')}"`);
}

export function asLayerNames(value: unknown): readonly string[] {
  const names = Array.from(asList(value, "layers"), (name) => asText(name, "layers"));
  if (names.length > ALL_LAYERS.length || new Set(names).size < names.length) {
    refuse("layers", value, `at most ${ALL_LAYERS.length} names, each once`);
  }
  return Object.freeze(names);
}

function asLayer(value: unknown, key: string, names: readonly string[]): number {
  if (typeof value !== "string") return asWhole(value, key, ALL_LAYERS.length - 1);
  if (names.length === 0) refuse(key, value, "a number, or give the world's layers names first");
  return asChoice(value, key, names);
}

/** Which of `keys` the options have, if any. */
export function oneOf<Key extends string>(options: object, keys: readonly Key[]): Key | undefined {
  const [first, second] = keys.filter((key) => (options as Record<Key, unknown>)[key] !== undefined);
  if (second) throw new CaromError("arg", `there is both ${first} and ${second}; keep one`, second);
  return first;
}

export const number: Codec<number> = {
  read: ({ heap }, at) => heap.f64(at),
  write: ({ heap }, at, value, key) => heap.setF64(at, asNumber(value, key)),
};

export const optional: Codec<number | null> = {
  read: ({ heap }, at) => (heap.f64(at) === ABSENT ? null : heap.f64(at)),
  write(core, at, value, key) {
    if (value === ABSENT) refuse(key, value, "null, or a number that is not negative");
    number.write(core, at, value ?? ABSENT, key);
  },
};

export const vec: Codec<Vec> = {
  read: ({ heap }, at) => [heap.f64(at), heap.f64(at + 8)],
  write({ heap }, at, value, key) {
    const given = value as Partial<ArrayLike<unknown> & { x: unknown; y: unknown }> | null | undefined;
    heap.holds++;
    try {
      const x = given?.length === 2 ? given[0] : given?.x;
      const y = given?.length === 2 ? given[1] : given?.y;
      if (typeof x !== "number" || typeof y !== "number")
        refuse(key, value, "two numbers, as [x, y] or { x, y }");
      heap.setF64(at, x);
      heap.setF64(at + 8, y);
    } finally {
      heap.holds--;
    }
  },
};

export const optionalVec: Codec<Vec | null> = {
  read: (core, at) => (core.heap.f64(at) === ABSENT_XY ? null : vec.read(core, at)),
  write: (core, at, value, key) => vec.write(core, at, value ?? [ABSENT_XY, ABSENT_XY], key),
};

export const flag: Codec<boolean> = {
  read: ({ heap }, at) => heap.u32(at) !== 0,
  write: ({ heap }, at, value, key) => heap.setU32(at, asFlag(value, key)),
};

export const integer: Codec<number> = {
  read: ({ heap }, at) => heap.u32(at),
  write: ({ heap }, at, value, key) => heap.setU32(at, asWhole(value, key, 2 ** 31 - 1)),
};

export const signed: Codec<number> = {
  read: ({ heap }, at) => heap.u32(at) | 0,
  write({ heap }, at, value, key) {
    heap.setU32(at, (asNumber(value, key) | 0) === value ? value : refuse(key, value, "a whole number"));
  },
};

export const word: Codec<number> = {
  read: ({ heap }, at) => heap.u64(at),
  write: ({ heap }, at, value, key) => heap.setU64(at, asWhole(value, key)),
};

export const text: Codec<string | null> = {
  read: ({ heap }, at) => (heap.u32(at) ? heap.text(heap.u32(at)) : null),
  write: ({ heap }, at, value, key) => heap.setU32(at, value === null ? 0 : heap.putText(asText(value, key))),
};

export const layers: Codec<Layers> = {
  read({ heap }, at) {
    const where = (bit: number) => ALL_LAYERS.filter((layer) => ((heap.u32(at) >>> layer) & 1) === bit);
    return where(1).length > 16 ? { except: where(0) } : where(1);
  },
  write({ heap, layerNames }, at, value, key) {
    const except = (value as { except?: unknown } | null)?.except;
    let bits = 0;
    for (const layer of asList(except ?? value, key)) bits |= 1 << asLayer(layer, key, layerNames);
    heap.setU32(at, except ? ~bits : bits);
  },
};

const AXES = ["x", "y"] as const;

export const axes: Codec<("x" | "y")[]> = {
  read: ({ heap }, at) => AXES.filter((_, axis) => heap.u32(at + 4 * axis)),
  write({ heap }, at, value, key) {
    const given = asList(value, key).map((name) => asChoice(name, key, AXES));
    for (const axis of [0, 1]) heap.setU32(at + 4 * axis, Number(given.includes(axis)));
  },
};

export function choice<Name extends string>(names: readonly Name[]): Codec<Name> {
  return {
    read: ({ heap }, at) => names[heap.u32(at)] as Name,
    write: ({ heap }, at, value, key) => heap.setU32(at, asChoice(value, key, names)),
  };
}

/** Only bodies are ever passed in; the other handles are only read. */
function handle<T extends Handle>(registryOf: (core: Core) => Registry<T>): Codec<T | null> {
  return {
    read: (core, at) => (core.heap.u64(at) ? registryOf(core).at(at) : null),
    write: (core, at, value, key) => core.heap.setU64(at, value === null ? 0 : core.resolve(value, key).id),
  };
}

export const body: Codec<Body | null> = handle((core) => core.bodies);
export const shape: Codec<Shape | null> = handle((core) => core.shapes);
export const joint: Codec<Joint | null> = handle((core) => core.joints);

/** A group of keys that is `null` while the flag at offset `gate` is off. As in a scene, `on` may say that. */
export function gated<T>(gate: number, group: Layout<T>): Codec<T | null> {
  return {
    read: (core, at) => (core.heap.u32(at + gate) ? group.read(core, at) : null),
    write(core, at, value, key) {
      if (value !== null) group.write(core, at, value, key, ["on"]);
      flag.write(core, at + gate, value !== null && (asObject(value, key)["on"] ?? true), "on");
    },
  };
}

type Member = readonly [offset: number, codec: Codec<unknown>];

const NO_KEYS: readonly string[] = [];

/** A C struct, as an object. */
export class Layout<T> implements Codec<T> {
  private readonly members: Map<string, Member>;

  constructor(
    readonly size: number,
    members: Partial<Record<keyof T, Member>>,
  ) {
    this.members = new Map(Object.entries(members as Record<string, Member>));
  }

  get keys(): string[] {
    return [...this.members.keys()];
  }

  read(core: Core, at: number): T {
    const value: Record<string, unknown> = {};
    this.members.forEach(([offset, codec], key) => (value[key] = codec.read(core, at + offset)));
    return value as T;
  }

  /** Writes the keys that are there, but for those that the caller takes care of. */
  write(core: Core, at: number, value: unknown, what: string, others = NO_KEYS): void {
    const options = asObject(value, what);
    core.warnings.isDue = true;
    core.heap.holds++;
    try {
      for (const key in options) {
        if (options[key] === undefined || others.includes(key)) continue;
        const member = this.members.get(key);
        if (!member) {
          const known = [...new Set([...this.keys, ...others])].join(", ");
          throw new CaromError("arg", `${what} has no key "${key}"; its keys are ${known}`, key);
        }
        member[1].write(core, at + member[0], options[key], key);
      }
    } finally {
      core.heap.holds--;
    }
  }
}
