// What the page says in words.
import { STAGE_LOST, STAGE_WON } from "../generated/abi.js";
import type { Problem, Status } from "../stage/frame.js";
import { find, setAttribute, setText } from "./dom.js";

const box = find("#message");
find("#message button").addEventListener("click", () => showMessage(""));

/** It stays until it is dismissed, or replaced by "". */
export function showMessage(text: string): void {
  box.hidden = !text;
  setText(find("#message p"), text);
}

export function showError(error: unknown): void {
  showMessage(error instanceof Error ? error.message : String(error));
}

export function showProblem(problem: Problem | null): void {
  const place = problem?.line ? `Line ${problem.line}, column ${problem.column}: ` : "";
  setText(find("#problem"), place + (problem?.message ?? ""));
}

/** The canvas shows all this too, but a screen reader cannot see it there. */
export function showStatus({ title, hint, notice, outcome, shots }: Status): void {
  setText(find("title"), `${title ? `${title} · ` : ""}Carom playground`);
  setAttribute(find("#canvas"), "aria-label", title || "Scene");
  setText(find("#hint"), hint);
  const result = outcome === STAGE_WON ? "You win." : outcome === STAGE_LOST ? "Game over." : "";
  setText(find("#news"), [result, shots > 0 ? `Shots: ${shots}.` : "", notice].filter(Boolean).join(" "));
}
