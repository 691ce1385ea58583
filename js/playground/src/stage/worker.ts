// Runs a stage, and answers each of the page's calls in turn. The worker's name is the stage's parts.
import type { Answer, Call } from "./remote.js";
import { Stage } from "./stage.js";

const stage = Stage.create(Number(self.name));
stage.catch(() => undefined); // each call reports it

async function answer({ method, args }: Call): Promise<Answer> {
  try {
    const target = await stage;
    return { result: (target[method] as (...args: unknown[]) => unknown).apply(target, args) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<Call>) => self.postMessage(await answer(data));
