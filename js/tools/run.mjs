// `carom run --format csv` on the WebAssembly build, byte for byte, so that checks of the command can be run on it.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { CaromError, init, World } from "carom";

/** @typedef {import("carom").Body} Body */

const USAGE = `usage: node js/tools/run.mjs run SCENE [--time SECONDS] [--rate HZ] [--every N] [--events] [--format csv]
                                       [--save FILE] [--hash] [--simd best|none|128] [--threads N]`;
const FLUSH_ROWS = 4096;

/** @type {(message: string, status?: number) => never} */
function quit(message, status = 2) {
  console.error(message);
  process.exit(status);
}

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

function parseCommandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        time: { type: "string", default: "10" },
        rate: { type: "string" },
        every: { type: "string", default: "1" },
        threads: { type: "string" }, // accepted, though WebAssembly runs on one
        format: { type: "string", default: "csv" },
        simd: { type: "string", default: "best" },
        save: { type: "string" },
        events: { type: "boolean" },
        hash: { type: "boolean" },
      },
    });
  } catch (error) {
    return quit(`carom: ${messageOf(error)}\n${USAGE}`);
  }
}

/** @type {(name: string, text: string) => number} */
function amount(name, text) {
  const value = text.trim() ? Number(text) : NaN;
  return value >= 0 && value <= 1e9
    ? value
    : quit(`carom: --${name} is "${text}"; use a number from 0 to 1e9`);
}

/** @type {(value: number) => string} The shortest digits that read back, laid out as the command does. */
function numberCell(value) {
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  return Math.abs(value) >= 1e-4 && Math.abs(value) < 1e17 ? String(value) : value.toExponential();
}

/** @type {(text: string) => string} Quoted where CSV needs it, and never a spreadsheet's formula. */
function textCell(text) {
  const safe = text.replace(/^(?=[ \t\r\n]*[=+\-@])/, "'");
  return /[,;"\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @type {(path: string, rate: string | undefined) => World} */
function open(path, rate) {
  try {
    const world = World.load(readFileSync(path === "-" ? 0 : path));
    if (rate !== undefined && amount("rate", rate) !== world.get().rate) world.set({ rate: Number(rate) });
    return world;
  } catch (error) {
    const place = error instanceof CaromError && error.line > 0 ? `:${error.line}:${error.column}` : "";
    return quit(`${path}${place}: ${messageOf(error)}`);
  }
}

/** @type {(world: World, label: (body: Body | null) => string) => string[]} */
function stateRows(world, label) {
  const { step, time } = world.stats();
  return world.bodies.flatMap((body) => {
    const { type, position, angle, velocity, spin } = body.state();
    const motion = [...position, angle, ...velocity, spin].map(numberCell);
    return type === "static" ? [] : [[step, numberCell(time), label(body), ...motion].join()];
  });
}

/** @type {(world: World, label: (body: Body | null) => string) => string[]} */
function eventRows(world, label) {
  return world.events().map((event) => {
    const { time, kind, a, b, point, speed } = { b: null, point: [0, 0], speed: 0, ...event };
    return [numberCell(time), kind, label(a), label(b), ...[...point, speed].map(numberCell)].join();
  });
}

/** @type {(world: World) => void} A body that ran away has been stopped, and the run goes on. */
function takeStep(world) {
  try {
    world.step();
  } catch (error) {
    if (!(error instanceof CaromError && error.code === "overflow")) quit(`carom: ${messageOf(error)}`, 1);
    console.error(`carom: warning: ${error.message}`);
  }
}

/** @type {(rows: string[]) => Promise<unknown>} Empties the list, and waits until there is room for more. */
const flush = (rows) =>
  new Promise((resolve) => process.stdout.write([...rows.splice(0), ""].join("\n"), resolve));

const { values, positionals } = parseCommandLine();
const [command, path, extra] = positionals;
const isKnown = values.format === "csv" && ["best", "none", "128"].includes(values.simd);
if (command !== "run" || !path || extra || !isKnown) quit(USAGE);
process.stdout.on("error", (error) => quit(`carom: cannot write the output: ${error.message}`, 1));

await init({ scenes: true, simd: values.simd !== "none" });
const world = open(path, values.rate);
const labels = new Map(world.bodies.map((body, index) => [body, textCell(body.name ?? String(index))]));
/** @type {(body: Body | null) => string} Only the walls' body is in no list. */
const label = (body) => (body ? (labels.get(body) ?? "bounds") : "");
const every = amount("every", values.every);
const first = world.stats().step;
const last = first + Math.round(amount("time", values.time) * world.get().rate);

const rows = values.events
  ? ["time,event,a,b,x,y,speed"]
  : ["step,time,body,x,y,angle,vx,vy,spin", ...stateRows(world, label)];
for (let step = first + 1; step <= last; step++) {
  takeStep(world);
  const isShown = step === last || step % every === 0;
  for (const row of values.events ? eventRows(world, label) : isShown ? stateRows(world, label) : [])
    rows.push(row);
  if (rows.length > FLUSH_ROWS) await flush(rows);
}
await flush(rows);

if (values.hash) console.error(`hash ${world.hash()}`);
if (values.save) {
  try {
    writeFileSync(`${values.save}.${process.pid}.tmp`, world.save(), { flush: true });
    renameSync(`${values.save}.${process.pid}.tmp`, values.save);
  } catch (error) {
    quit(`carom: cannot save ${values.save}: ${messageOf(error)}`, 1);
  }
}
