// Where scenes come from: the gallery, files and links. What cannot be read throws, with words for the player.
import { deflateSync, Inflate } from "fflate";

export interface Scene {
  /** Presets and progress are filed under it. */
  name: string;
  /** Of a scene file or a saved world. */
  bytes: Uint8Array;
}

const MEGABYTE = 1_000_000;
const LARGEST_SCENE = 4 * MEGABYTE;
/** Characters. Some browsers refuse a longer address. */
const LONGEST_LINK = 60_000;
const TOO_LARGE = `is too large: the playground takes scenes of up to ${LARGEST_SCENE / MEGABYTE} MB.`;

const nameOf = (path: string) => path.replace(/.*\//, "").replace(/\.[^.]*$/, "");

export function fromText(name: string, text: string): Scene {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > LARGEST_SCENE) throw new Error(`The text ${TOO_LARGE}`);
  return { name, bytes };
}

/** Undefined for what is not UTF-8 text, such as a saved world. */
export function textOf({ bytes }: Scene): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

const files = import.meta.glob<string>("../../../scenes/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const GALLERY: readonly Scene[] = Object.entries(files)
  .map(([path, text]) => fromText(nameOf(path), text))
  .sort((a, b) => a.name.localeCompare(b.name, "en"));

export function fromGallery(name = "bouncing-ball"): Scene {
  const scene = GALLERY.find((it) => it.name === name);
  if (!scene) throw new Error(`There is no scene called "${name.slice(0, 60)}".`);
  return scene;
}

export async function fromFile(file: File): Promise<Scene> {
  if (file.size > LARGEST_SCENE) throw new Error(`${file.name} ${TOO_LARGE}`);
  return { name: nameOf(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** `#NAME` for a scene of the gallery, else `#NAME/DATA`: deflated, in URL-safe Base64. Undefined if too long. */
export function toHash(scene: Scene): string | undefined {
  const name = encodeURIComponent(scene.name);
  if (GALLERY.includes(scene)) return `#${name}`;
  const packed = deflateSync(scene.bytes);
  if (packed.length > (LONGEST_LINK * 3) / 4) return undefined;
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return `#${name}/${base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

/** Undefined if it is too large. It goes a piece at a time, since a little can unpack to a great deal. */
function unpack(data: string): Uint8Array | undefined {
  const piece = 256;
  const packed = Uint8Array.from(atob(data.replace(/-/g, "+").replace(/_/g, "/")), (it) => it.charCodeAt(0));
  const bytes = new Uint8Array(LARGEST_SCENE);
  let length = 0;
  const stream = new Inflate((more) => {
    if (length + more.length <= LARGEST_SCENE) bytes.set(more, length);
    length += more.length;
  });
  for (let at = 0; at < packed.length && length <= LARGEST_SCENE; at += piece) {
    stream.push(packed.subarray(at, at + piece), at + piece >= packed.length);
  }
  return length <= LARGEST_SCENE ? bytes.slice(0, length) : undefined;
}

export function fromHash(hash: string): Scene {
  const [encodedName = "", data] = hash.slice(1).split("/");
  let name, bytes;
  try {
    name = decodeURIComponent(encodedName);
    bytes = data === undefined ? undefined : unpack(data);
  } catch {
    throw new Error("This link is damaged. Perhaps it was cut short.");
  }
  if (data === undefined) return fromGallery(name || undefined);
  if (!bytes) throw new Error(`The scene in this link ${TOO_LARGE}`);
  return { name, bytes };
}
