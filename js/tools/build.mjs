// Builds the package into dist/. With --stage it also builds the modules that the playground runs.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { buildSync } from "esbuild";
import { declare, readHeader } from "./bindings/header.mjs";
import { declareLayouts } from "./bindings/layouts.mjs";
import { readTables } from "./bindings/tables.mjs";
import { PACKAGE } from "./paths.mjs";

const BUILDS = ["simd", "plain"];

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => void execFileSync(program, args, { stdio: "inherit" });

/**
 * Leaves a file alone if it would not change, so that nothing is rebuilt for it.
 * @param {string} path
 * @param {string} text
 */
function update(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

/** @type {(path: string, code: string) => void} */
const generate = (path, code) => update(path, `// Made by tools/build.mjs, from the C headers.\n${code}\n`);

/**
 * Writes the TypeScript view of a header, and tells the linker to export its functions.
 * @param {string} name Of the module.
 * @param {import("./bindings/header.mjs").Header} header
 * @param {string} folder
 */
function bind(name, header, folder) {
  generate(`${folder}/generated/abi.ts`, declare(header));
  const names = ["malloc", "free", ...header.functions.map((it) => it.name)];
  update(`build/${name}.exports`, names.map((it) => `--export=${it}\n`).join(""));
}

/** @type {(names: string[]) => void} */
function compile(names) {
  const strict = `-DCAROM_WERROR=${process.env["CI"] ? "ON" : "OFF"}`;
  const toolchain = existsSync("build/CMakeCache.txt") ? [] : ["-DCMAKE_TOOLCHAIN_FILE=wasm32.cmake"];
  run("cmake", "-S", "native", "-B", "build", "--log-level=WARNING", strict, ...toolchain);
  const targets = names.flatMap((name) => BUILDS.map((build) => `${name}-${build}`));
  run("cmake", "--build", "build", "--parallel", String(availableParallelism()), "--target", ...targets);
}

function bundle() {
  rmSync("dist", { recursive: true, force: true });
  const common = { entryPoints: ["src/index.ts"], bundle: true, minify: true, target: "es2020" };
  buildSync({ ...common, format: "esm", outfile: "dist/carom.js" });
  // For a script tag, importScripts and require. It looks for the modules beside itself, or its worker.
  const address = "globalThis.document?.currentScript?.src || globalThis.location?.href";
  buildSync({
    ...common,
    format: "iife",
    globalName: "Carom",
    define: { "import.meta.url": "address" },
    banner: { js: `var Carom = ((address) => {` },
    footer: { js: `return Carom; })(${address});\nif (typeof module === "object") module.exports = Carom;` },
    outfile: "dist/carom.umd.js",
  });
  run("node_modules/.bin/tsc", "-p", "src");
  for (const build of BUILDS) copyFileSync(`build/carom-${build}.wasm`, `dist/carom-${build}.wasm`);
}

process.chdir(PACKAGE);
const api = readHeader("js/native/host.h", /^(carom_|CAROM_|hooked_)/);
bind("carom", api, "src");
generate("src/generated/layouts.ts", declareLayouts(api, readTables()));
bind("stage", readHeader("stage/stage.h", /^(stage|STAGE)_/), "playground/src");
compile(process.argv.includes("--stage") ? ["carom", "stage"] : ["carom"]);
bundle();
