// Loading the WebAssembly module that worlds live in.
import { CaromError } from "./error.js";
import { carom_vec, type Exports } from "./generated/abi.js";
import { Heap } from "./heap.js";
import { numberImports } from "./numbers.js";

/** The name of one of the two WebAssembly builds, which lie beside the script. */
export type WasmFile = "carom-simd.wasm" | "carom-plain.wasm";

/** To be handed on to the host's own `instantiate`, as they are. */
export type WasmImports = Record<string, Record<string, (...args: number[]) => unknown>>;

export interface InitOptions {
  /** Which build to load. By default it is the SIMD one wherever that runs. Both give the same results. */
  readonly simd?: boolean | undefined;
  /** Loads the build, for a host that does so in its own way or keeps the files elsewhere. */
  readonly instantiate?:
    | ((file: WasmFile, imports: WasmImports) => Promise<{ exports: object } | { instance: { exports: object } }>)
    | undefined;
}

export interface EngineInfo {
  /** Such as "1.0.0". */
  readonly version: string;
  /** The SIMD build is in use. */
  readonly simd: boolean;
}

/** @internal */
export interface Engine {
  readonly c: Exports;
  readonly heap: Heap;
  readonly out: number;
  /** What to run before each step of the `advance` that is under way. */
  hook: ((info: number) => void) | undefined;
}

/** Where a plain script was loaded from. Its build defines `import.meta.url` as that. */
function urlOf(file: WasmFile): URL {
  // Bundlers find and copy the files only when each is spelled out like this.
  return file === "carom-simd.wasm"
    ? new URL("./carom-simd.wasm", import.meta.url)
    : new URL("./carom-plain.wasm", import.meta.url);
}

/** Node, and the runtimes that follow it. Asking like this hides the import from bundlers. */
interface NodeGlobals {
  process?: { getBuiltinModule?: (name: "node:fs") => { readFileSync: (url: URL) => BufferSource } };
}

/** @internal */
export async function readWasm(url: URL): Promise<BufferSource> {
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
  if (files && url.protocol === "file:") return files.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} could not be loaded: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** @internal */
export function hasSimd(): boolean {
  // The smallest module that uses it: one function type, which returns a 128-bit vector.
  const probe = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  return typeof WebAssembly === "object" && WebAssembly.validate(probe);
}

let current: Engine | undefined;
let loading: Promise<EngineInfo> | undefined;

async function load({ simd = hasSimd(), instantiate }: InitOptions): Promise<EngineInfo> {
  const file = simd ? "carom-simd.wasm" : "carom-plain.wasm";
  const imports: WasmImports = {
    host: { ...numberImports(() => engine.heap), before_step: (info) => engine.hook?.(info) },
  };
  const loaded = await (instantiate
    ? instantiate(file, imports)
    : WebAssembly.instantiate(await readWasm(urlOf(file)), imports));
  const c = ("instance" in loaded ? loaded.instance : loaded).exports as Exports;
  const engine: Engine = { c, heap: new Heap(c), out: c.malloc(carom_vec.sizeof), hook: undefined };
  current = engine;
  return { version: engine.heap.text(c.carom_version()), simd };
}

/**
 * Loads the engine. Await it once, before anything else. A later call with no options costs nothing; one
 * with options loads another copy, for the worlds that are made after it.
 */
export function init(options?: InitOptions): Promise<EngineInfo> {
  if (options ?? !loading) {
    loading = load(options ?? {});
    // A download that failed may be tried again.
    loading.catch(() => (loading = undefined));
  }
  return loading as Promise<EngineInfo>;
}

/** @internal */
export function currentEngine(): Engine {
  if (!current) throw new CaromError("arg", "the engine is not loaded; await init() first");
  return current;
}
