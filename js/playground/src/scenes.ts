// Where scenes come from: the gallery, files and the editor. What cannot be read throws, with words for the player.

export interface Scene {
  /** Presets and progress are filed under it. */
  name: string;
  /** Of a scene file or a saved world. */
  bytes: Uint8Array;
}

const MEGABYTE = 1_000_000;
export const LARGEST_SCENE = 4 * MEGABYTE;
export const TOO_LARGE = `is too large: the playground takes scenes of up to ${LARGEST_SCENE / MEGABYTE} MB.`;

const nameOf = (path: string) => path.replace(/.*\//, "").replace(/\.[^.]*$/, "");

export function fromText(name: string, text: string): Scene {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > LARGEST_SCENE) throw new Error(`The text ${TOO_LARGE}`);
  return { name, bytes };
}

/** As the browser reads a text file: UTF-8, or UTF-16 after a byte order mark. A stray byte becomes U+FFFD. */
export function textOf({ bytes }: Scene): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsText(new Blob([bytes.slice()]));
  });
}

const files = import.meta.glob<string>("../../../scenes/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Of a scene of the gallery: whether it has rules. */
export const groupOf = ({ bytes }: Scene) =>
  new TextDecoder().decode(bytes).includes('"game":') ? "Games" : "Toys";

export const GALLERY: readonly Scene[] = Object.entries(files)
  .map(([path, text]) => fromText(nameOf(path), text))
  .sort((a, b) => groupOf(a).localeCompare(groupOf(b), "en") || a.name.localeCompare(b.name, "en"));

export function fromGallery(name = "bouncing-ball"): Scene {
  const scene = GALLERY.find((it) => it.name === name);
  if (!scene) throw new Error(`There is no scene called "${name.slice(0, 60)}".`);
  return scene;
}

export async function fromFile(file: File): Promise<Scene> {
  if (file.size > LARGEST_SCENE) throw new Error(`${file.name} ${TOO_LARGE}`);
  return { name: nameOf(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}
