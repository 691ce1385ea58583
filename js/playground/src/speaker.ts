/** Seconds of sound to keep queued. Less would break up at 30 frames a second. */
const LEAD = 0.07;

/** Plays the stage's samples end to end. Browsers allow that only after a gesture. */
export class Speaker {
  private context: AudioContext | undefined;
  /** Where the queue ends, in frames of the context's clock. */
  private queued = 0;

  constructor() {
    // A finger counts as a gesture when it lifts, and a mouse or a key when it goes down.
    for (const type of ["mousedown", "pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.start(), { capture: true });
    }
  }

  get rate(): number {
    return this.context?.sampleRate ?? 0;
  }

  /** How many frames it has room for. */
  get wanted(): number {
    if (this.context?.state !== "running") return 0;
    const now = this.context.currentTime * this.rate;
    return Math.max(0, Math.round(now + LEAD * this.rate - Math.max(this.queued, now)));
  }

  play(samples: Float32Array): void {
    const { context, rate } = this;
    const frames = samples.length / 2;
    if (!context || frames === 0) return;
    const start = Math.max(this.queued, Math.ceil(context.currentTime * rate));
    this.queued = start + frames;
    if (samples.every((sample) => sample === 0)) return;

    const buffer = context.createBuffer(2, frames, rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side] ?? 0;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(start / rate);
  }

  private start(): void {
    try {
      this.context ??= new AudioContext();
      if (this.context.state !== "running") this.context.resume().catch(() => undefined);
    } catch {
      // A machine with no sound plays in silence.
    }
  }
}
