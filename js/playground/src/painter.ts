// Paints the stage's pictures on a canvas.
import * as abi from "./generated/abi.js";
import { stage_mark } from "./generated/abi.js";
import type { Picture } from "./stage/frame.js";

const CAPITAL_HEIGHT = 0.72; // ems
const GLOW_STOPS = 12;
const MOST_CACHED = 4096;
const TURN = 2 * Math.PI;

const css = (rgb: number, alpha = 1) => `rgba(${rgb >>> 16},${(rgb >>> 8) & 255},${rgb & 255},${alpha})`;

function cached<T>(cache: Map<number, T>, key: number, make: (key: number) => T): T {
  if (cache.size > MOST_CACHED) cache.clear();
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = make(key)));
  return value;
}

/** One mark at a time, so that a frame of many makes no objects. */
class Mark {
  at = 0;

  constructor(private readonly view: DataView) {}

  whole(field: stage_mark): number {
    return this.view.getUint32(this.at + field, true);
  }

  float(field: stage_mark): number {
    return this.view.getFloat32(this.at + field, true);
  }
}

export class Painter {
  private readonly pen: CanvasRenderingContext2D;
  private readonly colors = new Map<number, string>();
  private readonly glows = new Map<number, CanvasGradient>();
  /** Of the pen, or NaN. Setting a style costs more than drawing a small disc. */
  private color = NaN;
  /** Pixels in a point. */
  private scale = 1;

  constructor(private readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  /** At this many pixels. */
  paint(picture: Picture, width: number, height: number): void {
    const { canvas, pen } = this;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.scale = width / picture.width;
    pen.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    pen.lineCap = pen.lineJoin = "round";
    pen.fillStyle = css(picture.background >>> 8);
    pen.fillRect(0, 0, width / this.scale, height / this.scale);
    pen.save();
    this.color = NaN;
    const mark = new Mark(new DataView(picture.marks));
    for (; mark.at < picture.marks.byteLength; mark.at += stage_mark.sizeof) this.paintMark(mark, picture);
    pen.restore();
  }

  private paintMark(mark: Mark, picture: Picture): void {
    const { pen } = this;
    const kind = mark.whole(stage_mark.kind);
    if (kind === abi.STAGE_CLIP) return this.clip(mark);
    if (kind === abi.STAGE_GLOW) return this.glow(mark);
    this.useColor(mark.whole(stage_mark.color));
    if (kind === abi.STAGE_TEXT)
      return this.write(mark, picture.texts.get(mark.at / stage_mark.sizeof) ?? "");

    pen.beginPath();
    if (kind === abi.STAGE_DISC || kind === abi.STAGE_RING) {
      pen.arc(
        mark.float(stage_mark.x),
        mark.float(stage_mark.y),
        Math.abs(mark.float(stage_mark.radius)),
        0,
        TURN,
      );
    } else if (kind === abi.STAGE_BOX) {
      this.traceBox(mark);
    } else {
      const end = mark.whole(stage_mark.first) + mark.whole(stage_mark.count);
      for (let point = mark.whole(stage_mark.first); point < end; point++) {
        pen.lineTo(picture.points[2 * point] ?? 0, picture.points[2 * point + 1] ?? 0);
      }
    }
    if (kind !== abi.STAGE_RING && kind !== abi.STAGE_LINE) return pen.fill();
    pen.strokeStyle = pen.fillStyle;
    pen.lineWidth = mark.float(stage_mark.width);
    pen.stroke();
  }

  private useColor(color: number): void {
    if (color === this.color) return;
    this.color = color;
    this.pen.fillStyle = cached(this.colors, color >>> 8, css);
    this.pen.globalAlpha = (color & 255) / 255;
  }

  /** On whole pixels, so that its edges are crisp. */
  private traceBox(mark: Mark): void {
    const { pen, scale } = this;
    const snap = (points: number) => Math.round(points * scale) / scale;
    const [x, y] = [mark.float(stage_mark.x), mark.float(stage_mark.y)];
    const [left, right] = [snap(x), snap(x + mark.float(stage_mark.width))];
    const [top, bottom] = [snap(y), snap(y + mark.float(stage_mark.height))];
    const radius = Math.min(mark.float(stage_mark.radius), (right - left) / 2, (bottom - top) / 2);
    if (!(radius > 0)) return pen.rect(left, top, right - left, bottom - top);
    pen.moveTo(left + radius, top);
    pen.arcTo(right, top, right, bottom, radius);
    pen.arcTo(right, bottom, left, bottom, radius);
    pen.arcTo(left, bottom, left, top, radius);
    pen.arcTo(left, top, right, top, radius);
  }

  private clip(mark: Mark): void {
    const { pen } = this;
    pen.restore();
    pen.save();
    this.color = NaN;
    pen.beginPath();
    this.traceBox(mark);
    pen.clip();
  }

  private glow(mark: Mark): void {
    const { pen } = this;
    const color = mark.whole(stage_mark.color);
    pen.save();
    pen.translate(mark.float(stage_mark.x), mark.float(stage_mark.y));
    pen.scale(mark.float(stage_mark.width) / 2, mark.float(stage_mark.height) / 2);
    pen.globalAlpha = (color & 255) / 255;
    pen.fillStyle = cached(this.glows, color >>> 8, (rgb) => {
      const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
      for (let stop = 0; stop <= GLOW_STOPS; stop++) {
        gradient.addColorStop(stop / GLOW_STOPS, css(rgb, (1 - (stop / GLOW_STOPS) ** 2) ** 2));
      }
      return gradient;
    });
    pen.fillRect(-1, -1, 2, 2);
    pen.restore();
  }

  private write(mark: Mark, text: string): void {
    const { pen } = this;
    const style = mark.whole(stage_mark.style);
    const font = (size: number) => `${style & abi.STAGE_BOLD ? "bold " : ""}${size}px system-ui, sans-serif`;
    let size = mark.float(stage_mark.height);
    pen.font = font(size);
    const fit = mark.float(stage_mark.width) / pen.measureText(text).width;
    if (fit < 1) pen.font = font((size *= fit));
    if (!(size > 0)) return;
    pen.textAlign =
      style & abi.STAGE_CENTERED ? "center" : style & abi.STAGE_RIGHT_ALIGNED ? "right" : "left";
    pen.fillText(text, mark.float(stage_mark.x), mark.float(stage_mark.y) + (size * CAPITAL_HEIGHT) / 2);
  }
}
