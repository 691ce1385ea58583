// Some mini-game platforms have no TextEncoder or TextDecoder. Percent escapes are UTF-8 too, only slower.

export function encodeUtf8(text: string): Uint8Array {
  if (typeof TextEncoder === "function") return new TextEncoder().encode(text);
  const bytes = encodeURIComponent(text).match(/%..|./g) ?? [];
  return Uint8Array.from(bytes, (it) => (it.length > 1 ? parseInt(it.slice(1), 16) : it.charCodeAt(0)));
}

export function decodeUtf8(bytes: Uint8Array): string {
  if (typeof TextDecoder === "function") return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return decodeURIComponent(
    Array.from(bytes, (byte) => (byte < 16 ? "%0" : "%") + byte.toString(16)).join(""),
  );
}
