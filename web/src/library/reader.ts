// C values in the library's memory, as JavaScript values.
import { layouts } from "omino-api";
import type { CType, Layout } from "./c_types";
import type { Instance, Raw } from "./instance";

const decoder = new TextDecoder();

export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

export function layoutOf(name: string): Layout {
  const layout = layouts[name];
  if (!layout) throw new Error(`the library has no struct ${name}`);
  return layout;
}

export function stringAt({ HEAPU8: memory }: Instance, address: number): string {
  return textOf(memory.subarray(address, memory.indexOf(0, address)));
}

export function structAt(instance: Instance, name: string, address: number): unknown {
  const fields = Object.entries(layoutOf(name).fields);
  return Object.fromEntries(
    fields.map(([field, { offset, type }]) => [field, valueAt(instance, type, address + offset)]),
  );
}

/** What a result, or an argument of a callback, stands for. */
export function decode(instance: Instance, type: CType, raw: Raw): unknown {
  switch (type.kind) {
    case "bool":
      return Boolean(raw);
    case "char":
      return raw ? String.fromCharCode(Number(raw)) : "";
    case "u32":
      return Number(raw) >>> 0;
    case "u64":
      return BigInt.asUintN(64, BigInt(raw));
    case "string":
      return raw ? stringAt(instance, Number(raw)) : null;
    case "structPointer":
      return raw ? structAt(instance, type.name, Number(raw)) : null;
    default:
      return raw;
  }
}

export function valueAt(instance: Instance, type: CType, address: number): unknown {
  const memory = new DataView(instance.HEAPU8.buffer);
  switch (type.kind) {
    case "chars":
      return stringAt(instance, address);
    case "struct":
      return structAt(instance, type.name, address);
    case "array":
      return Array.from({ length: type.length }, (_, i) =>
        valueAt(instance, type.item, address + i * type.stride),
      );
    case "bool":
    case "char":
    case "u8":
      return decode(instance, type, memory.getUint8(address));
    case "i8":
      return memory.getInt8(address);
    case "i64":
    case "u64":
      return decode(instance, type, memory.getBigInt64(address, true));
    case "f32":
      return memory.getFloat32(address, true);
    case "f64":
      return memory.getFloat64(address, true);
    default:
      return decode(instance, type, memory.getInt32(address, true));
  }
}
