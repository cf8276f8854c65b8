// Drawings such as "###/.#." as cells, to show them and to move them by hand.
import type { Cell } from "../../drawing/picture";

export const cellsOf = (drawing: string): Cell[] =>
  drawing
    .split("/")
    .flatMap((row, y) => Array.from(row).flatMap((mark, x) => (mark === "#" ? [{ x, y }] : [])));

export function boxOf(cells: Cell[]): { left: number; top: number; width: number; height: number } {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

/** Of one cell or more, wherever they lie. */
export function drawingOf(cells: Cell[]): string {
  const { left, top, width, height } = boxOf(cells);
  const rows = Array.from({ length: height }, () => Array<string>(width).fill("."));
  for (const { x, y } of cells) rows[y - top]?.splice(x - left, 1, "#");
  return rows.map((row) => row.join("")).join("/");
}

export const turned = (drawing: string): string =>
  drawingOf(cellsOf(drawing).map(({ x, y }) => ({ x: -y, y: x })));

export const flipped = (drawing: string): string =>
  drawingOf(cellsOf(drawing).map(({ x, y }) => ({ x: -x, y })));
