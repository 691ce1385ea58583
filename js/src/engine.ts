// Loading the WebAssembly module that worlds live in.
import { CaromError } from "./error.js";
import { carom_vec, type Exports, VERSION } from "./generated/abi.js";
import { Heap } from "./heap.js";
import { locate, type WasmFile } from "./locate.js";
import { encodeUtf8 } from "./utf8.js";
import { warningLog } from "./warnings.js";
import { hasSimd, readWasm } from "./wasm.js";

/** To be handed on to the host's own `instantiate`, as they are. */
type WasmImports = Record<string, Record<string, (...args: number[]) => unknown>>;

export interface InitOptions {
  /** Load the larger build, which has tiles, liquids, bounds that wrap, scenes and saved worlds. */
  readonly scenes?: boolean | undefined;
  /** Which build to load. By default it is the SIMD one wherever that runs. Both give the same results. */
  readonly simd?: boolean | undefined;
  /** False keeps warnings of likely mistakes off the console. `World.warnings` still lists them. */
  readonly warnings?: boolean | undefined;
  /** Loads the build, for a host that does so in its own way or keeps the files elsewhere. */
  readonly instantiate?:
    | ((
        file: WasmFile,
        imports: WasmImports,
      ) => Promise<{ exports: object } | { instance: { exports: object } }>)
    | undefined;
}

export interface EngineInfo {
  /** Such as "1.1.0". */
  readonly version: string;
  /** The SIMD build is in use. */
  readonly simd: boolean;
  /** The larger build is in use. */
  readonly scenes: boolean;
}

/** @internal */
export interface Engine {
  readonly c: Exports;
  readonly heap: Heap;
  readonly out: number;
  readonly info: EngineInfo;
  /** What to run before each step of the `advance` that is under way. */
  hook: ((info: number) => void) | undefined;
  /** The worlds' contact hooks, by number, and the last number that was given out. */
  readonly contactHooks: Map<number, (info: number) => void>;
  lastContactHook: number;
}

/** As `number_text` of the C library gives it, which the default build leaves out. */
function numberText(value: number): string {
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e17 ? `${value}` : value.toExponential().replace("I", "i");
}

async function load(file: WasmFile, instantiate: InitOptions["instantiate"]): Promise<Engine> {
  const imports: WasmImports = {
    host: {
      before_step: (info) => engine.hook?.(info),
      contact: (info, hook) => engine.contactHooks.get(hook)?.(info),
      spell: (value, at) => heap.bytes.set(encodeUtf8(`${numberText(value)}\0`), at),
    },
  };
  const loaded = await (instantiate
    ? instantiate(file, imports)
    : WebAssembly.instantiate(await readWasm(locate(file)), imports));
  const c = ("instance" in loaded ? loaded.instance : loaded).exports as Exports;
  const heap = new Heap(c);
  const version = heap.text(c.carom_version());
  if (version !== VERSION) throw new Error(`${file} is of Carom ${version}; use that of ${VERSION}`);
  const info = { version, simd: file.includes("simd"), scenes: file.includes("scenes") };
  const engine: Engine = {
    c,
    heap,
    out: c.malloc(carom_vec.sizeof),
    info,
    hook: undefined,
    contactHooks: new Map(),
    lastContactHook: 0,
  };
  return engine;
}

let current: Engine | undefined;
/** Calls of `init` take turns, so that each sees what the last one loaded. */
let lastTurn: Promise<unknown> = Promise.resolve();

async function ensure(options: InitOptions): Promise<EngineInfo> {
  warningLog.isOn = options.warnings ?? warningLog.isOn;
  const had = current?.info;
  const simd = options.simd ?? had?.simd ?? hasSimd();
  const scenes = Boolean(options.scenes) || Boolean(had?.scenes);
  if (!current || simd !== had?.simd || scenes !== had.scenes) {
    const file = `carom-${scenes ? "scenes-" : ""}${simd ? "simd" : "plain"}.wasm` as const;
    current = await load(file, options.instantiate);
  }
  return current.info;
}

/**
 * Loads the engine. Await it before anything else. A later call costs nothing, unless it asks for what is not
 * yet loaded: then it loads another build, for the worlds that are made after it.
 */
export function init(options: InitOptions = {}): Promise<EngineInfo> {
  const turn = lastTurn.then(() => ensure(options));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** @internal */
export function currentEngine(): Engine {
  if (!current) throw new CaromError("arg", "the engine is not loaded; await init() first");
  return current;
}
