// A Tetris field, drawn from rows of letters. It is as wide as its box, unless a style says more.
import type { ComponentChildren, JSX } from "preact";
import { Blocks, cellPath } from "./blocks";

/** From the bottom left, as the library counts. */
export interface Cell {
  x: number;
  y: number;
}

interface Props {
  /** From the top down to the floor: "." for none, a piece's letter, or "X" for a grey block.
   * A letter in lower case is a ghost of that piece. */
  rows: readonly string[];
  /** For those who cannot see it. */
  label: string;
  /** By default that of the rows, or 10. */
  width?: number;
  /** Bare rows are added on top up to this many. */
  height?: number;
  /** So many of the top rows are outside the well, and have no ground behind them. */
  skyRows?: number;
  /** Cells to draw a ring on, such as those of the latest piece. */
  ringed?: readonly Cell[];
  /** More SVG, in cells from the top left. */
  children?: ComponentChildren;
}

const MARGIN = 0.1;

/** The library's "LL../LXXX" as rows. */
export const rowsOf = (text: string): string[] => (text ? text.split("/") : []);

/** The rows with `letter` in those cells, and more rows on top if the cells need them. */
export function withCells(
  rows: readonly string[],
  cells: readonly Cell[],
  letter: string,
  width = rows[0]?.length ?? 10,
): string[] {
  const fromFloor = rows.toReversed();
  for (const { x, y } of cells) {
    while (fromFloor.length <= y) fromFloor.push(".".repeat(width));
    const row = fromFloor[y] ?? "";
    fromFloor[y] = row.slice(0, x) + letter + row.slice(x + 1);
  }
  return fromFloor.reverse();
}

function gridPath(width: number, top: number, bottom: number): string {
  let path = "";
  for (let x = 1; x < width; x++) path += `M${x} ${top}V${bottom}`;
  for (let y = top + 1; y < bottom; y++) path += `M0 ${y}H${width}`;
  return path;
}

export function Playfield(props: Props): JSX.Element {
  const { rows, label, width = rows[0]?.length ?? 10, skyRows = 0, ringed = [] } = props;
  const height = Math.max(props.height ?? 1, rows.length);
  const box = [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
  return (
    <svg
      class="playfield"
      role="img"
      aria-label={label}
      viewBox={box.join(" ")}
      data-rows={rows.join("/")}
    >
      <rect class="ground" y={skyRows} width={width} height={height - skyRows} rx={MARGIN} />
      <path class="grid" d={gridPath(width, skyRows, height)} />
      <Blocks rows={rows} top={height - rows.length} />
      {ringed.length > 0 && (
        <path class="ring" d={cellPath(ringed.map(({ x, y }) => `${x} ${height - 1 - y}`))} />
      )}
      {props.children}
    </svg>
  );
}
