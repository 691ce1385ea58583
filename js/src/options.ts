import type { Body } from "./body.js";

/** `[x, y]`. */
export type Vec = readonly [x: number, y: number];

/** Layers from 0 to 31: those listed, or all but those. */
export type Layers = readonly number[] | { readonly except: readonly number[] };

/** A body, or its name. */
export type BodyRef = Body | string;

/** Any of the keys of `T`, at any depth. Those left out keep their default or their present value. */
export type Options<T> = { readonly [Key in keyof T]?: Option<T[Key]> | undefined };

type Option<T> = T extends Body ? BodyRef : T extends Layers ? T : T extends object ? Options<T> : T;

/** Exactly one of the keys of `T`. */
export type OneOf<T> = {
  [Key in keyof T]: Readonly<Pick<T, Key> & Partial<Record<Exclude<keyof T, Key>, undefined>>>;
}[keyof T];
