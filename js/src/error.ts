/** What kind of failure it was. Later releases may add kinds. */
export type ErrorCode = (typeof ERROR_CODES)[number];

/** In the order of the C statuses, from 1. */
export const ERROR_CODES = ["arg", "stale", "memory", "busy", "limit", "overflow", "format"] as const;

/** What every call throws when it is refused. Its message says what is wrong, and what would be right. */
export class CaromError extends Error {
  override readonly name = "CaromError";

  /** @internal */
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The option or argument at fault, or "". */
    readonly field = "",
    /** In a scene's text, from 1; 0 where there is no text. */
    readonly line = 0,
    readonly column = 0,
  ) {
    super(message);
  }
}

/** @internal Refuses a value that the engine could not even be shown. */
export function refuse(field: string, value: unknown, wanted: string): never {
  const isObject = Object(value) === value;
  const kind = Array.isArray(value) ? `a list of ${value.length}` : "an object";
  const given = isObject ? kind : typeof value === "string" ? `"${value.slice(0, 40)}"` : String(value);
  throw new CaromError("arg", `${field} is ${given}; use ${wanted}`, field);
}
