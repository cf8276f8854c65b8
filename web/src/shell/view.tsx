// What every view has round its own body: examples, undo and a link.
import type { ComponentType, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../ui/announcer";
import { copyText } from "../ui/files";
import { linkTo, readLink } from "./link";
import type { Schema, Values } from "./schema";
import { useWork, type Work } from "./work";

export interface BodyProps<V> {
  work: Work<V>;
  /** A view that was visited stays alive behind the others, so its jobs go on. */
  isShown: boolean;
}

export interface Example<V> {
  title: string;
  /** What differs from the schema's initial values, which are the first example. */
  values: Partial<V> | (() => Promise<Partial<V>>);
}

interface Definition<S extends Schema> {
  id: string;
  title: string;
  /** One sentence on what it is for. */
  purpose: string;
  schema: S;
  examples: Example<Values<S>>[];
  Body: ComponentType<BodyProps<Values<S>>>;
}

export interface View {
  id: string;
  title: string;
  Frame: ComponentType<{ isShown: boolean; query?: URLSearchParams }>;
}

/** Calls `solve` once the view opens, and after each example or link. Work that comes back after
 * a reload is left alone if it `hasResult`. */
export function useOpening<V>(work: Work<V>, solve: () => void, hasResult = false): void {
  const latest = useRef({ solve, isSettled: false });
  latest.current = { solve, isSettled: work.isRestored && hasResult };
  useEffect(() => {
    if (!latest.current.isSettled) latest.current.solve();
  }, [work.openings]);
}

function useUndoKeys({ undo, redo }: Pick<Work<unknown>, "undo" | "redo">, isShown: boolean): void {
  useEffect(() => {
    if (!isShown) return;
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      const isTyping = (event.target as Element).matches("textarea, input[type=text]");
      if (!(event.ctrlKey || event.metaKey) || isTyping || event.defaultPrevented) return;
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [undo, redo, isShown]);
}

const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function defineView<S extends Schema>(definition: Definition<S>): View {
  const { id, title, purpose, schema, examples, Body } = definition;

  function Frame({ isShown, query }: { isShown: boolean; query?: URLSearchParams }): JSX.Element {
    const work = useWork(id, schema);
    const { open } = work;
    const [remark, setRemark] = useState("");
    // The body waits for a link's values, or it would start to solve the earlier ones.
    const [hasValues, setHasValues] = useState(!query);
    useUndoKeys(work, isShown);
    useLayoutEffect(() => {
      try {
        if (query) open(readLink(schema, query));
        setRemark("");
      } catch (error) {
        setRemark(reasonOf(error));
      }
      setHasValues(true);
    }, [query, open]);

    const openExample = async ({ values }: Example<Values<S>>): Promise<void> => {
      setRemark("");
      open(typeof values === "function" ? await values() : values);
    };
    const share = async (): Promise<void> => {
      await copyText(linkTo(id, schema, work.values));
      setRemark("");
      announce("The link is copied.");
    };
    const tell = (error: unknown): void => setRemark(reasonOf(error));

    return (
      <section class={`view ${id}`} hidden={!isShown} aria-labelledby={`${id}-title`}>
        <div class="view-head">
          <h2 id={`${id}-title`}>{purpose}</h2>
          <div class="buttons">
            <button onClick={work.undo} aria-disabled={!work.canUndo}>
              Undo
            </button>
            <button onClick={work.redo} aria-disabled={!work.canRedo}>
              Redo
            </button>
            <button onClick={() => void share().catch(tell)}>Copy link</button>
          </div>
        </div>
        <div class="examples" role="group" aria-label="Examples">
          <span aria-hidden="true">Examples</span>
          {examples.map((example) => (
            <button key={example.title} onClick={() => void openExample(example).catch(tell)}>
              {example.title}
            </button>
          ))}
        </div>
        {remark && (
          <p class="failure" role="alert">
            {remark}
          </p>
        )}
        {hasValues && <Body work={work} isShown={isShown} />}
      </section>
    );
  }
  return { id, title, Frame };
}
