// What a view's work is made of. Numbers are text too, so that a slip in typing is never lost.

export interface Slot<Value> {
  initial: Value;
  /** Checks a value from the browser's storage or from a link. */
  accepts(value: unknown): boolean;
}

export type Schema = Record<string, Slot<unknown>>;
export type Values<S extends Schema> = { [Key in keyof S]: S[Key]["initial"] };

export const text = (initial = ""): Slot<string> => ({
  initial,
  accepts: (value) => typeof value === "string",
});

export const flag = (initial = false): Slot<boolean> => ({
  initial,
  accepts: (value) => typeof value === "boolean",
});

/** The first is the initial one. */
export const choice = <const Options extends [string, ...string[]]>(
  ...options: Options
): Slot<Options[number]> => ({
  initial: options[0],
  accepts: (value) => options.some((option) => option === value),
});

/** A user's file. It survives a reload, but no link can carry it. */
export const attachment = (): Slot<File | null> => ({
  initial: null,
  accepts: (value) => value === null || value instanceof File,
});

/** `given` where the schema accepts it, and else the initial values. */
export function complete<S extends Schema>(schema: S, given: object): Values<S> {
  const entries = Object.entries(schema).map(([key, slot]) => {
    const value = (given as Record<string, unknown>)[key];
    return [key, slot.accepts(value) ? value : slot.initial];
  });
  return Object.fromEntries(entries) as Values<S>;
}

/** A file that comes back from the browser's storage is a copy. */
const identity = (value: unknown): unknown =>
  value instanceof File ? `${value.lastModified} ${value.size} ${value.name}` : value;

export const isSameValue = (a: unknown, b: unknown): boolean => identity(a) === identity(b);

/** Do the fields still hold the `input` that a result came from? */
export const sameValues = <V extends object>(input: V, values: V): boolean =>
  Object.entries(input).every(([key, value]) => isSameValue(value, values[key as keyof V]));
