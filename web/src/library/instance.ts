// One running copy of the library, with its own memory and its own files in that memory.
import instantiate from "omino-wasm";
import type { Bytes } from "./c_types";
import type { AsyncifyExports } from "./pauses";

export type Raw = number | bigint;
type Export = (...values: Raw[]) => Raw;

export interface Instance {
  /** Replaced whenever the memory grows. */
  HEAPU8: Bytes;
  FS: {
    writeFile(path: string, content: string | Uint8Array): void;
    readFile(path: string): Bytes;
    unlink(path: string): void;
  };
  addFunction(callback: (...values: Raw[]) => unknown, signature: string): number;
  removeFunction(pointer: number): void;
  asyncify: AsyncifyExports;
  _malloc(size: number): number;
  _calloc(count: number, size: number): number;
  _free(address: number): void;
  [name: `_omino_${string}`]: Export;
}

export function startInstance(compiled: WebAssembly.Module): Promise<Instance> {
  return new Promise((resolve, reject) => {
    let asyncify: unknown;
    instantiate({
      instantiateWasm(imports: WebAssembly.Imports, receive: (made: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(compiled, imports).then((made) => {
          asyncify = made.exports;
          receive(made);
        }, reject);
        return {};
      },
      // Otherwise a path of "-" would prompt for input.
      stdin: () => null,
    }).then((instance) => resolve(Object.assign(instance, { asyncify }) as Instance), reject);
  });
}

export function exported(instance: Instance, name: string): Export {
  const found = instance[`_${name}` as `_omino_${string}`];
  if (!found) throw new Error(`the library has no ${name}`);
  return found;
}
