import type { JSX } from "preact";

/** Stands for an input that is not shown as text. */
export function Attached({ name, onRemove }: { name: string; onRemove: () => void }): JSX.Element {
  return (
    <div class="attached">
      <span>{name}</span>
      <button aria-label={`Remove ${name}`} onClick={onRemove}>
        Remove
      </button>
    </div>
  );
}
