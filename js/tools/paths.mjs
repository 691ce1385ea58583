// Where things are, and the one way that the tools run other programs.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program, and returns what it printed. A failure throws.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Buffer}
 */
export function output(program, args, cwd = ROOT) {
  return execFileSync(program, args, { cwd, maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });
}
