import type { ComponentChildren, JSX } from "preact";

export const grouped = (value: number | bigint): string => value.toLocaleString("en-US");

export const counted = (count: number, thing: string): string =>
  `${grouped(count)} ${thing}${count === 1 ? "" : "s"}`;

/** A result's main numbers, each under its name. One without a value is left out. */
export function Figures({ figures }: { figures: Record<string, ComponentChildren> }): JSX.Element {
  const shown = Object.entries(figures).filter(
    ([, value]) => value !== undefined && value !== false,
  );
  return (
    <dl class="figures">
      {shown.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-figure={name}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
