// How the generated bindings describe the C API. tools/bindings.ts writes them from the headers.

export const SCALAR_BYTES = {
  bool: 1,
  char: 1,
  i8: 1,
  u8: 1,
  i32: 4,
  u32: 4,
  f32: 4,
  i64: 8,
  u64: 8,
  f64: 8,
} as const;
export type Scalar = keyof typeof SCALAR_BYTES;

export const POINTER_BYTES = 4;

export interface Signature {
  parameters: readonly CType[];
  result: CType;
}

export type CType =
  | { kind: Scalar | "void" | "status" | "string" }
  /** The scope supplies these, so callers leave them out. */
  | { kind: "error" | "notes" | "context" }
  | { kind: "chars"; length: number }
  | { kind: "array"; item: CType; length: number; stride: number }
  /** An array of pointers. */
  | { kind: "list"; item: CType }
  | { kind: "struct" | "structPointer" | "handle"; name: string }
  /** A `T **` for a result, which the call returns. */
  | { kind: "out"; name: string }
  /** Any other pointer. A typed array is copied in, and back too if it is writable. */
  | { kind: "address"; writable: boolean }
  | ({ kind: "callback" } & Signature);

export const isRun = (type: CType): boolean =>
  type.kind === "structPointer" && type.name === "omino_run";

export interface Layout {
  size: number;
  fields: Record<string, { offset: number; type: CType }>;
  defaults: Record<string, unknown>;
}

/** A pointer to one of the library's objects, or 0. */
export type Handle<Name extends string> = number & { readonly handleOf: Name };

export type Bytes = Uint8Array<ArrayBuffer>;
