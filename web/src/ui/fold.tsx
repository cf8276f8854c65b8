import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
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

/** Settings that most people leave alone. They are made only while it is open. */
export function Fold({ title, fields = [], failure, matters, children }: Props): JSX.Element {
  const inside = fields.includes(failure?.field ?? "") ? failure : undefined;
  const [isOpen, setOpen] = useState(Boolean(inside ?? matters));
  useLayoutEffect(() => {
    if (inside ?? matters) setOpen(true);
  }, [inside, matters]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
