// Blocks as SVG, one unit to a cell. All those of one kind are two paths, so a field is cheap.
import type { JSX } from "preact";
import "./playfield.css";

/** Each kind's letter, as strokes from its cell's top left corner. */
const MARKS: Record<string, string | undefined> = {
  I: "m.5.3v.4",
  J: "m.61.3v.28q0 .12-.12.12t-.12-.1",
  L: "m.39.3v.4h.24",
  O: "m.5.31a.17.19 0 0 0 0 .38a.17.19 0 0 0 0-.38",
  S: "m.63.31h-.16c-.14 0-.14.19 0 .19h.06c.14 0 .14.19 0 .19h-.16",
  T: "m.34.31h.32m-.16 0v.39",
  Z: "m.36.31h.28l-.28.38h.28",
};

const BLOCK = "m.08.08h.84v.84h-.84z";

export const cellPath = (corners: readonly string[], shape = BLOCK): string =>
  corners.map((corner) => `M${corner}${shape}`).join("");

function cornersByLetter(rows: readonly string[], top: number): Map<string, string[]> {
  const corners = new Map<string, string[]>();
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const letter = row.charAt(x);
      if (letter === "." || letter === "_") continue;
      const list = corners.get(letter) ?? [];
      list.push(`${x} ${top + y}`);
      corners.set(letter, list);
    }
  });
  return corners;
}

/** The first of `rows` lies `top` rows below the picture's top. */
export function Blocks({ rows, top = 0 }: { rows: readonly string[]; top?: number }): JSX.Element {
  const kinds = [...cornersByLetter(rows, top)].map(([letter, corners]) => {
    const kind = letter.toUpperCase();
    const mark = MARKS[kind];
    return (
      <g key={letter} data-kind={mark ? kind : "X"} class={letter === kind ? "solid" : "ghost"}>
        <path class="block" d={cellPath(corners)} />
        {mark && <path class="mark" d={cellPath(corners, mark)} />}
      </g>
    );
  });
  return <>{kinds}</>;
}
