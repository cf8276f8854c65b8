import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  title: string;
  /** It opens when this comes true, as for a failure in it, and never shuts by itself. */
  isNeeded?: boolean;
  children: ComponentChildren;
}

/** What is in it is made only while it is open. */
export function Fold({ title, isNeeded = false, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(isNeeded);
  useLayoutEffect(() => {
    if (isNeeded) setOpen(true);
  }, [isNeeded]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="fold">{children}</div>}
    </details>
  );
}
