import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { announce } from "../../ui/announcer";
import { grouped } from "../../ui/figures";

interface Props {
  label: string;
  value: number;
  most: number;
  onChange: (value: number) => void;
}

/** A whole number from 1, which counts only once it is all typed: 25 is never taken for 2. */
export function NumberBox({ label, value, most, onChange }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const take = (text: string): void => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= most) onChange(number);
    else announce(`${label} takes a whole number from 1 to ${grouped(most)}.`);
    setTyped(undefined);
  };
  return (
    <label class="number-box">
      {label}
      <input
        type="number"
        min={1}
        max={most}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => take(event.currentTarget.value)}
      />
    </label>
  );
}
