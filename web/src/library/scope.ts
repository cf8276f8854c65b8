// The C API as JavaScript functions, and the owner of all that they make.
//
//   const { c } = scope;
//   const target = c.omino_grid_read("10x6", {});
//   const tiling = await c.omino_tile(target, { overhang: false }, { seed: 7 });
//
// A struct is an object, whose missing fields take the header's defaults. Results are returned, a
// buffer as its bytes, and a status other than OMINO_OK is thrown. The scope supplies the error,
// the notes and the progress callback. A call that takes a run gives a promise: await each in turn.
import { OMINO_OK, signatures, type Api, type omino_progress } from "omino-api";
import { Arguments, type Listeners } from "./arguments";
import { isRun, POINTER_BYTES, type Bytes, type Signature } from "./c_types";
import { LibraryError } from "./failure";
import { exported, type Instance, type Raw } from "./instance";
import { Pauses } from "./pauses";
import { decode, layoutOf, stringAt, valueAt } from "./reader";

export class Scope {
  readonly c: Api;
  /** What the library's readers have skipped, or taken in one of two ways. */
  readonly notes: string[] = [];
  private listeners: Listeners;
  /** Each object's address, and the function that frees it. */
  private owned = new Map<Raw, string>();
  private files = new Set<string>();
  private pauses: Pauses;

  /** Only with `goesOn` do long calls pause. It hears of their progress, and false stops them. */
  constructor(
    private instance: Instance,
    goesOn?: (progress: omino_progress) => boolean,
  ) {
    this.pauses = new Pauses(instance);
    const onProgress = (progress: omino_progress): boolean =>
      !goesOn || this.pauses.pause(() => goesOn(progress));
    const onNote = (note: string): void => {
      if (!this.notes.includes(note)) this.notes.push(note);
    };
    this.listeners = { onNote, onProgress };
    const methods = Object.entries(signatures).map(([name, signature]) => [
      name,
      (...given: unknown[]) => this.call(name, signature, given),
    ]);
    this.c = Object.fromEntries(methods) as Api;
  }

  dispose(): void {
    for (const [address, free] of [...this.owned].reverse()) exported(this.instance, free)(address);
    for (const name of this.files) this.instance.FS.unlink(name);
    this.owned.clear();
    this.files.clear();
  }

  /** Blames that field of the view for a failure of `work`, unless another is blamed already. */
  about<Result>(field: string, work: () => Result): Result {
    const blame = (error: unknown): never => {
      if (error instanceof LibraryError) error.field ??= field;
      throw error;
    };
    try {
      const result = work();
      return result instanceof Promise ? (result.catch(blame) as Result) : result;
    } catch (error) {
      return blame(error);
    }
  }

  /** Makes a file for a call that takes a path, and gives that path. */
  file(name: string, content: string | Uint8Array): string {
    this.instance.FS.writeFile(name, content);
    this.files.add(name);
    return name;
  }

  /** What a call that takes a path writes there. */
  async saved(name: string, save: (path: string) => void | Promise<void>): Promise<Bytes> {
    await save(name);
    this.files.add(name);
    return this.instance.FS.readFile(name);
  }

  /** A copy of an array that a struct points to. */
  bytesAt(address: number, length: number): Bytes {
    return this.instance.HEAPU8.slice(address, address + length);
  }

  private call(name: string, signature: Signature, given: unknown[]): unknown {
    const passed = new Arguments(this.instance, this.listeners);
    if (signature.parameters.some(isRun)) return this.longCall(passed, name, signature, given);
    try {
      const { invoke, conclude } = this.prepare(passed, name, signature, given);
      return conclude(invoke());
    } finally {
      passed.finish();
    }
  }

  private async longCall(...call: Parameters<Scope["prepare"]>): Promise<unknown> {
    try {
      const { invoke, conclude } = this.prepare(...call);
      return conclude(await this.pauses.run(invoke));
    } finally {
      call[0].finish();
    }
  }

  private prepare(
    passed: Arguments,
    name: string,
    { parameters, result }: Signature,
    given: unknown[],
  ): { invoke: () => Raw; conclude: (returned: Raw) => unknown } {
    let error = 0;
    const outs: [string, number][] = [];
    const values = parameters.map((type) => {
      if (type.kind === "error") return (error = passed.allocate(layoutOf("omino_error").size));
      if (type.kind === "notes" || type.kind === "context") return passed.encode(type, null);
      if (type.kind !== "out") return passed.encode(type, given.shift());
      const address = passed.allocate(POINTER_BYTES);
      outs.push([type.name, address]);
      return address;
    });
    const conclude = (returned: Raw): unknown => {
      if (name.endsWith("_free")) this.owned.delete(values[0] ?? 0);
      if (result.kind !== "status") return decode(this.instance, result, returned);
      const results = outs.map(([type, address]) => this.take(type, address));
      if (returned === OMINO_OK) return results.length > 1 ? results : results[0];
      exported(this.instance, "omino_spell_error")(error, passed.spelling());
      throw new LibraryError(Number(returned), stringAt(this.instance, error), results);
    };
    return { invoke: () => exported(this.instance, name)(...values), conclude };
  }

  /** Bytes and text are copied out at once. Any other result lives as long as the scope. */
  private take(type: string, out: number): unknown {
    const word = (at: number): number => valueAt(this.instance, { kind: "u32" }, at) as number;
    const address = word(out);
    if (!address) return 0;
    if (type === "char") {
      const text = stringAt(this.instance, address);
      this.instance._free(address);
      return text;
    }
    if (type === "omino_buffer") {
      const bytes = this.bytesAt(word(address), word(address + POINTER_BYTES));
      exported(this.instance, "omino_buffer_free")(address);
      return bytes;
    }
    this.owned.set(address, `${type}_free`);
    return address;
  }
}

/** Runs `work`, which makes no long call, and frees all that it has made. */
export function within<Result>(scope: Scope, work: (scope: Scope) => Result): Result {
  try {
    return work(scope);
  } finally {
    scope.dispose();
  }
}
