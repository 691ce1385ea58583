// stage/stage.h, with JavaScript's values. This runs in the worker.
import { Heap } from "../../../src/heap.js";
import { hasSimd, readWasm } from "../../../src/wasm.js";
import * as abi from "../generated/abi.js";
import { carom_error, stage_control, stage_mark, stage_picture, stage_status } from "../generated/abi.js";
import type { Control, Frame, FrameOrder, Picture, Problem, Size, Status } from "./frame.js";

const BAD_FILE = 8; // WASI's EBADF

/** libc's `vsnprintf` links these calls, but never makes them. */
const NO_FILES = { fd_close: () => BAD_FILE, fd_seek: () => BAD_FILE, fd_write: () => BAD_FILE };

/** Marks and points. The page would take too long to paint more. */
const LARGEST_PICTURE = 250_000;

export class Stage {
  private readonly heap: Heap;
  private readonly self: number;
  private storedVersion = 0;

  /** `parts` is as for `stage_create`. */
  static async create(parts: number): Promise<Stage> {
    const url = hasSimd()
      ? new URL("../../../build/stage-simd.wasm", import.meta.url)
      : new URL("../../../build/stage-plain.wasm", import.meta.url);
    const imports = { wasi_snapshot_preview1: NO_FILES };
    const { instance } = await WebAssembly.instantiate(await readWasm(url), imports);
    return new Stage(instance.exports as unknown as abi.Exports, parts);
  }

  private constructor(
    private readonly c: abi.Exports,
    parts: number,
  ) {
    this.heap = new Heap(c);
    this.self = c.stage_create(parts, 0);
  }

  addBuiltin(name: string, bytes: Uint8Array): void {
    this.c.stage_add_builtin(this.self, this.argument(name), this.heap.putBytes(bytes), bytes.length);
  }

  load(name: string, bytes: Uint8Array, isEdit = false): Problem | null {
    const { heap } = this;
    const load = isEdit ? this.c.stage_edit : this.c.stage_load;
    if (!load(this.self, this.argument(name), heap.putBytes(bytes), bytes.length)) return null;
    const error = this.c.stage_read(this.self) + stage_status.error;
    return {
      message: heap.text(error + carom_error.message),
      line: heap.u32(error + carom_error.line),
      column: heap.u32(error + carom_error.column),
    };
  }

  levelReached(): string | undefined {
    return this.textAt(this.c.stage_level_reached(this.self));
  }

  pointer(phase: number, button: number, x: number, y: number): void {
    this.c.stage_pointer(this.self, phase, button, x, y);
  }

  zoom(factor: number, x: number, y: number): void {
    this.c.stage_zoom(this.self, factor, x, y);
  }

  pan(dx: number, dy: number): void {
    this.c.stage_pan(this.self, dx, dy);
  }

  key(key: number, down: boolean): void {
    this.c.stage_key(this.self, key, Number(down));
  }

  gamepad(x: number, y: number, buttons: number): void {
    this.c.stage_gamepad(this.self, x, y, buttons);
  }

  release(): void {
    this.c.stage_release(this.self);
  }

  /** False if there is no such control. */
  set(id: string, value: number): boolean {
    return this.c.stage_set(this.self, this.argument(id), value) === 0;
  }

  notify(message: string): void {
    this.c.stage_notify(this.self, this.argument(message));
  }

  /** Replaces one of the player's own that has this name. */
  savePreset(name: string): void {
    this.c.stage_save_preset(this.self, this.argument(name), 1);
  }

  removePreset(name: string): void {
    this.c.stage_remove_preset(this.self, this.argument(name));
  }

  /** Undefined, with a notice, if it cannot be written. */
  writeScene(): string | undefined {
    return this.textAt(this.c.stage_write_scene(this.self));
  }

  /** False if the text cannot be read. */
  readStore(text: string): boolean {
    const at = this.argument(text);
    const status = this.c.stage_read_store(this.self, at, this.heap.bytes.indexOf(0, at) - at);
    this.storedVersion = this.storeVersion();
    return status === 0;
  }

  frame(order: FrameOrder): Frame {
    const { c, self } = this;
    c.stage_resize(self, order.width, order.height);
    const start = performance.now();
    c.stage_advance(self, order.seconds);
    const advanced = performance.now();
    const frame = {
      picture: this.draw(order),
      controls: this.controls(),
      status: this.status(),
      samples: this.mix(order.soundFrames, order.soundRate),
      store: this.changedStore(),
    };
    c.stage_report_cost(
      self,
      (advanced - start) / 1000,
      (performance.now() - start) / 1000 + order.paintSeconds,
    );
    return frame;
  }

  private argument(text: string): number {
    this.heap.reset();
    return this.heap.putText(text);
  }

  private textAt(at: number): string | undefined {
    return at ? this.heap.text(at) : undefined;
  }

  private copy(at: number, bytes: number): ArrayBuffer {
    return this.heap.bytes.slice(at, at + bytes).buffer;
  }

  private draw({ width, height }: Size): Picture {
    const { heap } = this;
    const picture = this.c.stage_draw(this.self);
    const first = heap.u32(picture + stage_picture.marks);
    const count = heap.u32(picture + stage_picture.mark_count);
    const texts = new Map<number, string>();
    let pointCount = 0;
    for (let index = 0, mark = first; index < count; index++, mark += stage_mark.sizeof) {
      const kind = heap.u32(mark + stage_mark.kind);
      const start = heap.u32(mark + stage_mark.first);
      const length = heap.u32(mark + stage_mark.count);
      if (kind === abi.STAGE_TEXT)
        texts.set(index, heap.text(heap.u32(picture + stage_picture.text) + start, length));
      else pointCount = Math.max(pointCount, start + length);
    }
    if (count + pointCount > LARGEST_PICTURE) throw new Error("it has too much to draw");
    const points = this.copy(heap.u32(picture + stage_picture.points), pointCount * abi.stage_point.sizeof);
    return {
      width,
      height,
      background: heap.u32(picture + stage_picture.background),
      marks: this.copy(first, count * stage_mark.sizeof),
      points: new Float32Array(points),
      texts,
    };
  }

  private controls(): Control[] {
    const { heap } = this;
    const controls: Control[] = [];
    for (let at; (at = this.c.stage_control_at(this.self, controls.length));) {
      controls.push({
        id: heap.text(at + stage_control.id),
        label: heap.text(at + stage_control.label),
        shortcut: heap.text(at + stage_control.shortcut),
        reading: heap.text(at + stage_control.reading),
        kind: heap.u32(at + stage_control.kind),
        group: heap.u32(at + stage_control.group),
        value: heap.f64(at + stage_control.value),
        initial: heap.f64(at + stage_control.initial),
        min: heap.f64(at + stage_control.min),
        max: heap.f64(at + stage_control.max),
        step: heap.f64(at + stage_control.step),
        enabled: heap.u32(at + stage_control.enabled) !== 0,
        removable: heap.u32(at + stage_control.removable) !== 0,
        steers: heap.u32(at + stage_control.steers) !== 0,
      });
    }
    return controls;
  }

  private status(): Status {
    const { heap } = this;
    const at = this.c.stage_read(this.self);
    const wantsScene = heap.u32(at + stage_status.request) === abi.STAGE_WANTS_SCENE;
    return {
      title: heap.text(at + stage_status.title),
      hint: heap.text(at + stage_status.hint),
      notice: heap.text(at + stage_status.notice),
      outcome: heap.u32(at + stage_status.outcome),
      shots: heap.u32(at + stage_status.shots),
      wanted: wantsScene ? heap.text(at + stage_status.wanted) : "",
    };
  }

  private mix(frames: number, rate: number): Float32Array {
    const bytes = 2 * frames * Float32Array.BYTES_PER_ELEMENT;
    this.heap.reset();
    const samples = this.heap.take(bytes);
    if (frames > 0) this.c.stage_mix(this.self, samples, frames, rate);
    return new Float32Array(this.copy(samples, bytes));
  }

  private storeVersion(): number {
    return this.heap.u32(this.c.stage_read(this.self) + stage_status.store_version);
  }

  private changedStore(): string | undefined {
    if (this.storedVersion === this.storeVersion()) return undefined;
    this.storedVersion = this.storeVersion();
    return this.textAt(this.c.stage_write_store(this.self));
  }
}
