import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Failure } from "../library/failure";

interface Props {
  title: ComponentChildren;
  /** The names of the fields inside. A failure that is about one of them unfolds it. */
  fields?: readonly string[];
  failure?: Failure;
  /** Unfolds it on becoming true, as when an example sets a field inside. */
  matters?: boolean;
  children: ComponentChildren;
}

/** Settings that most people leave alone. */
export function Fold({ title, fields = [], failure, matters, children }: Props): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  const inside = fields.includes(failure?.field ?? "") ? failure : undefined;
  useLayoutEffect(() => {
    if (details.current && (inside ?? matters)) details.current.open = true;
  }, [inside, matters]);
  return (
    <details ref={details}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
