// The arguments of one call in the library's memory. They are freed when the call ends.
import { isRun, POINTER_BYTES, type CType, type Signature } from "./c_types";
import { LibraryError, OPTION_END, OPTION_START, outOfMemory } from "./failure";
import { exported, type Instance, type Raw } from "./instance";
import { decode, layoutOf } from "./reader";
import { OMINO_BAD_INPUT, type omino_progress } from "omino-api";

export interface Listeners {
  onNote: (note: string) => void;
  /** Gives false to stop the run. */
  onProgress: (progress: omino_progress) => boolean;
}

const encoder = new TextEncoder();

const WASM_TYPES: Record<string, string> = { void: "v", i64: "j", u64: "j", f32: "f", f64: "d" };
const wasmType = ({ kind }: CType): string => WASM_TYPES[kind] ?? "i";

const RANGES: Record<string, [Raw, Raw] | undefined> = {
  i32: [-(2 ** 31), 2 ** 31 - 1],
  u32: [0, 2 ** 32 - 1],
  i64: [-(2n ** 63n), 2n ** 63n - 1n],
  u64: [0n, 2n ** 64n - 1n],
};

/** WebAssembly would wrap such a number round, and so answer another question. */
function whole(kind: string, value: Raw): Raw {
  const [least, most] = RANGES[kind] ?? [value, value];
  if (value < least || value > most || (typeof value === "number" && !Number.isInteger(value)))
    throw new LibraryError(OMINO_BAD_INPUT, `${value} is no whole number from ${least} to ${most}`);
  return kind.endsWith("64") ? BigInt(value) : value;
}

export class Arguments {
  private cleanUps: (() => void)[] = [];

  constructor(
    private instance: Instance,
    private listeners: Listeners,
  ) {}

  /** Copies writable arrays back, and frees everything. */
  finish(): void {
    for (const cleanUp of this.cleanUps.reverse()) cleanUp();
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.instance._calloc(Math.max(size, 1), 1) : 0;
    if (!address) throw outOfMemory();
    this.cleanUps.push(() => this.instance._free(address));
    return address;
  }

  /** How the library is to mark the options that a message names. */
  spelling(): number {
    const notes = { take: this.listeners.onNote };
    return this.struct("omino_spelling", { before: OPTION_START, after: OPTION_END, notes });
  }

  private notes(): number {
    const address = this.allocate(layoutOf("omino_notes").size);
    const take = this.functionPointer(exported(this.instance, "omino_spell_note"), "vii");
    const context = this.spelling();
    new Uint32Array(this.instance.HEAPU8.buffer, address, 2).set([take, context]);
    return address;
  }

  private functionPointer(callback: (...values: Raw[]) => unknown, signature: string): number {
    const pointer = this.instance.addFunction((...values) => callback(...values), signature);
    this.cleanUps.push(() => this.instance.removeFunction(pointer));
    return pointer;
  }

  private callback(
    { parameters, result }: Signature,
    given: (...values: unknown[]) => unknown,
  ): number {
    const call = (...values: Raw[]): unknown =>
      given(...parameters.map((type, i) => decode(this.instance, type, values[i] ?? 0)));
    return this.functionPointer(call, [result, ...parameters].map(wasmType).join(""));
  }

  private copy(view: ArrayBufferView, writable: boolean): number {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const address = this.allocate(bytes.length + 1);
    this.instance.HEAPU8.set(bytes, address);
    if (writable)
      this.cleanUps.push(() =>
        bytes.set(this.instance.HEAPU8.subarray(address, address + bytes.length)),
      );
    return address;
  }

  private string(text: string): number {
    // The library would see only what comes before it.
    if (text.includes("\0"))
      throw new LibraryError(OMINO_BAD_INPUT, "the text has a zero byte, so it is no plain text");
    return this.copy(encoder.encode(text), false);
  }

  private struct(name: string, values: object): number {
    const address = this.allocate(layoutOf(name).size);
    this.fill(name, values, address);
    return address;
  }

  private fill(name: string, values: object, address: number): void {
    const { fields, defaults } = layoutOf(name);
    const supplied =
      name === "omino_run" ? { threads: 1, progress: this.listeners.onProgress } : {};
    const given: Record<string, unknown> = { ...supplied, ...values };
    for (const [field, { offset, type }] of Object.entries(fields))
      this.store(
        type,
        given[field] === undefined ? defaults[field] : given[field],
        address + offset,
      );
  }

  private store(type: CType, value: unknown, address: number): void {
    if (type.kind === "struct") {
      this.fill(type.name, value ?? {}, address);
      return;
    }
    const raw = this.encode(type, value);
    const memory = new DataView(this.instance.HEAPU8.buffer);
    if (typeof raw === "bigint") memory.setBigInt64(address, raw, true);
    else if (type.kind === "f64") memory.setFloat64(address, raw, true);
    else if (type.kind === "f32") memory.setFloat32(address, raw, true);
    else if (["bool", "char", "i8", "u8"].includes(type.kind)) memory.setUint8(address, raw);
    else memory.setUint32(address, raw, true);
  }

  encode(type: CType, value: unknown): Raw {
    if (type.kind === "notes") return this.notes();
    if (isRun(type)) value ??= {};
    if (type.kind in RANGES) return whole(type.kind, (value ?? 0) as Raw);
    if (value === null || value === undefined) return 0;
    switch (type.kind) {
      case "char":
        return (typeof value === "string" && value.charCodeAt(0)) || 0;
      case "string":
        return this.string(value as string);
      case "structPointer":
        return this.struct(type.name, value);
      case "address":
        return this.copy(value as ArrayBufferView, type.writable);
      case "callback":
        return this.callback(type, value as (...values: unknown[]) => unknown);
      case "list": {
        const items = value as unknown[];
        const address = this.allocate(items.length * POINTER_BYTES);
        items.forEach((item, i) => this.store(type.item, item, address + i * POINTER_BYTES));
        return address;
      }
      default:
        return Number(value);
    }
  }
}
