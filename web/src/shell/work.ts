// A view's values, which survive a reload and whose edits can be undone.
import { useMemo, useRef, useState } from "preact/hooks";
import { complete, type Schema, type Values } from "./schema";
import { keep, kept } from "./storage";

const MOST_UNDOS = 200;
const MOST_KEPT_UNDOS = 20;
const MOST_KEPT_BYTES = 20e6;
/** Changes to the same values within this time are one edit, as when a word is typed. */
const BURST_MS = 700;

export interface Edits<V> {
  /** Changes with the same `gesture`, such as those of one stroke, are undone together. */
  set: (changes: Partial<V>, gesture?: string) => void;
  /** Starts from the initial values, as an example or a link does. It can be undone. */
  open: (values: Partial<V>) => void;
  undo: () => void;
  redo: () => void;
}

export interface Work<V> extends Edits<V> {
  values: V;
  canUndo: boolean;
  canRedo: boolean;
  /** How often `open` has been called. A view solves what was opened without being asked. */
  openings: number;
  /** The values came from the browser's storage, and nothing was opened since. */
  isRestored: boolean;
}

interface History<V> {
  past: V[];
  present: V;
  future: V[];
  openings: number;
}

function restore<S extends Schema>(schema: S, view: string): History<Values<S>> {
  const past = ((kept(`undos:${view}`) ?? []) as object[]).map((values) =>
    complete(schema, values),
  );
  return { past, present: complete(schema, kept(`work:${view}`) ?? {}), future: [], openings: 0 };
}

const bytesOf = (value: unknown): number =>
  value instanceof File ? value.size : typeof value === "string" ? value.length : 0;

/** As many of the latest as are quick to store, and at least one. */
function worthKeeping<V extends object>(past: V[]): V[] {
  let bytes = 0;
  const fits = (values: V, age: number): boolean => {
    for (const value of Object.values(values)) bytes += bytesOf(value);
    return !age || bytes <= MOST_KEPT_BYTES;
  };
  return past.slice(-MOST_KEPT_UNDOS).reverse().filter(fits).reverse();
}

/** The functions that it gives never change. */
export function useWork<S extends Schema>(view: string, schema: S): Work<Values<S>> {
  type V = Values<S>;
  const [wasStored] = useState(() => kept(`work:${view}`) !== undefined);
  const [history, setHistory] = useState(() => restore(schema, view));
  const latest = useRef(history);

  const edits = useMemo((): Edits<V> => {
    let last = { gesture: "", time: 0 };
    const become = (next: Partial<History<V>>, gesture = ""): void => {
      last = { gesture, time: performance.now() };
      if (next.past && next.past !== latest.current.past)
        keep(`undos:${view}`, worthKeeping(next.past));
      const now = (latest.current = { ...latest.current, ...next });
      setHistory(now);
      keep(`work:${view}`, now.present);
    };
    const pushed = (): V[] => [...latest.current.past.slice(-MOST_UNDOS), latest.current.present];
    const differs = (values: Partial<V>): boolean =>
      Object.entries(values).some(([name, value]) => latest.current.present[name] !== value);
    return {
      set(changes, gesture) {
        if (!differs(changes)) return;
        const { past, present } = latest.current;
        const name = gesture ?? Object.keys(changes).join();
        const isRecent = gesture !== undefined || performance.now() - last.time < BURST_MS;
        const goesOn = name === last.gesture && isRecent;
        become(
          { past: goesOn ? past : pushed(), present: { ...present, ...changes }, future: [] },
          name,
        );
      },
      open(values) {
        const present = complete(schema, values);
        const openings = latest.current.openings + 1;
        become(differs(present) ? { past: pushed(), present, future: [], openings } : { openings });
      },
      undo() {
        const { past, present, future } = latest.current;
        const before = past.at(-1);
        if (before)
          become({ past: past.slice(0, -1), present: before, future: [present, ...future] });
      },
      redo() {
        const [present, ...future] = latest.current.future;
        if (present) become({ past: pushed(), present, future });
      },
    };
  }, [view, schema]);

  return {
    ...edits,
    values: history.present,
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    openings: history.openings,
    isRestored: wasStored && history.openings === 0,
  };
}
