// The library on the page's own thread, for calls that end at once. Long ones go to a worker.
import { startInstance, type Instance } from "./instance";
import { Scope } from "./scope";

let loaded: { compiled: WebAssembly.Module; instance: Instance } | undefined;

export async function loadLibrary(base64: string): Promise<void> {
  const characters = atob(base64);
  const packed = new Uint8Array(characters.length);
  for (let i = 0; i < packed.length; i++) packed[i] = characters.charCodeAt(i);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const compiled = await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  loaded = { compiled, instance: await startInstance(compiled) };
}

function library(): NonNullable<typeof loaded> {
  if (!loaded) throw new Error("the library is not loaded");
  return loaded;
}

export const compiledLibrary = (): WebAssembly.Module => library().compiled;

/** The caller disposes of it, as `within` does. */
export const newScope = (): Scope => new Scope(library().instance);
