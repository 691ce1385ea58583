import type { Stage } from "./stage.js";

type Method = keyof Stage;

export interface Call {
  method: Method;
  args: unknown[];
}

export type Answer = { result: unknown } | { failure: string };

/**
 * A stage in a worker, so that no scene can freeze the page. Calls are answered in order. After a failure or
 * `close`, none is ever answered.
 */
export class RemoteStage {
  private readonly worker: Worker;
  private readonly waiting: ((result: never) => void)[] = [];

  constructor(parts: number, onFailure: (reason: string) => void) {
    const fail = (reason: string) => {
      this.close();
      onFailure(reason);
    };
    this.worker = new Worker(
      new URL("./worker.ts", import.meta.url),
      /* @vite-ignore */ { name: String(parts) },
    );
    this.worker.onerror = () => fail("its worker could not be run");
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ("failure" in data) fail(data.failure);
      else this.waiting.shift()?.(data.result as never);
    };
  }

  ask<Name extends Method>(method: Name, ...args: Parameters<Stage[Name]>): Promise<ReturnType<Stage[Name]>> {
    this.worker.postMessage({ method, args } satisfies Call);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  close(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }
}

/** Makes a call whose answer does not matter. */
export type Tell = <Name extends Method>(method: Name, ...args: Parameters<Stage[Name]>) => void;
