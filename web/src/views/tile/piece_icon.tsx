import type { JSX } from "preact";
import { boxOf, cellsOf } from "./shapes";

/** Pieces up to this side are all drawn to one scale. */
const LEAST_SIDE = 4;

export function PieceIcon({ drawing, color }: { drawing: string; color: string }): JSX.Element {
  const cells = cellsOf(drawing);
  const { width, height } = boxOf(cells);
  const side = Math.max(width, height, LEAST_SIDE) + 0.2;
  const box = [(width - side) / 2, (height - side) / 2, side, side].join(" ");
  return (
    <svg class="piece-icon" viewBox={box} aria-hidden="true">
      <path d={cells.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("")} fill={color} />
    </svg>
  );
}
