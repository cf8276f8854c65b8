// Lets a long call pause in its progress callback, so that its worker can hear of Stop.
//
// Shared memory would need headers that a file on disk cannot have, and ending the worker would
// lose its best result. So Binaryen's Asyncify pass has prepared the library to save its call
// stack and return, and later to rebuild that stack and go on. The browser then also switches to
// the code that it has optimised in the meantime.
import { outOfMemory } from "./failure";
import type { Instance, Raw } from "./instance";

export interface AsyncifyExports {
  asyncify_start_unwind(saved: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(saved: number): void;
  asyncify_stop_rewind(): void;
}

/** For the local variables of the whole stack, which a browser limits to about a megabyte. */
const SAVED_BYTES = 4 << 20;
const HEADER_BYTES = 8;

/** Unlike a timer, a message is not delayed. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export class Pauses {
  private state: "running" | "unwinding" | "paused" | "rewinding" = "running";
  private saved = 0;

  constructor(private instance: Instance) {}

  /** For a callback, which is called twice: to pause, and then for the answer of `afterwards`. */
  pause(afterwards: () => boolean): boolean {
    const { asyncify, HEAPU8 } = this.instance;
    if (this.state === "rewinding") {
      asyncify.asyncify_stop_rewind();
      this.state = "running";
      return afterwards();
    }
    const bounds = [this.saved + HEADER_BYTES, this.saved + SAVED_BYTES];
    new Uint32Array(HEAPU8.buffer, this.saved, 2).set(bounds);
    asyncify.asyncify_start_unwind(this.saved);
    this.state = "unwinding";
    return true;
  }

  /** Makes the call, and makes it again after each pause. */
  async run(call: () => Raw): Promise<Raw> {
    const { instance } = this;
    if (this.state !== "running") throw new Error("a long call began before the last one ended");
    this.saved = instance._malloc(SAVED_BYTES);
    if (!this.saved) throw outOfMemory();
    let result = call();
    while (this.isUnwinding()) {
      instance.asyncify.asyncify_stop_unwind();
      this.state = "paused";
      await nextTask();
      instance.asyncify.asyncify_start_rewind(this.saved);
      this.state = "rewinding";
      result = call();
    }
    instance._free(this.saved);
    return result;
  }

  private isUnwinding(): boolean {
    return this.state === "unwinding";
  }
}
