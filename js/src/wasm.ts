// What the host can do with WebAssembly files.

/** @internal Node, and the runtimes that follow it. Asking like this hides the imports from bundlers. */
export interface NodeGlobals {
  process?: {
    getBuiltinModule?: {
      (name: "node:fs"): { existsSync: (url: URL) => boolean; readFileSync: (url: URL) => BufferSource };
      (name: "node:url"): { pathToFileURL: (path: string) => URL };
    };
  };
}

/** @internal */
export function missing(file: string, why: string): Error {
  const cures = 'copy it from carom/dist, give init an instantiate option, or import "carom/inline"';
  return new Error(`${file} ${why}; ${cures}`);
}

/** @internal */
export async function readWasm(url: URL): Promise<BufferSource> {
  const files = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:fs");
  if (url.protocol === "file:") {
    if (files?.existsSync(url)) return files.readFileSync(url);
    if (files) throw missing(url.href, "is not there");
  }
  const response = await fetch(url).catch((error: unknown) => {
    throw missing(url.href, `cannot be fetched (${String(error)})`);
  });
  // Many servers answer for a missing file with their front page.
  if (!response.ok || response.headers.get("content-type")?.includes("html")) {
    throw missing(url.href, "is not being served");
  }
  return response.arrayBuffer();
}

/** @internal */
export function hasSimd(): boolean {
  // The smallest module that uses it: one function type, which returns a 128-bit vector.
  const probe = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  return typeof WebAssembly === "object" && WebAssembly.validate(probe);
}
