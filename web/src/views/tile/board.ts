// A target with pieces on it, as plain data, and as the text that the library reads.
import { EMPTY, TARGET, type Cell, type Picture } from "../../drawing/picture";

/** A piece of a set, as omino_pieces_report() lists it. */
export interface Kind {
  name: string;
  color: string;
  price: number;
  least: number | null;
  most: number | null;
  shapes: string[];
}

export interface Label extends Cell {
  text: string;
}

export interface Laid {
  numbers: Uint32Array;
  /** For each number from 1 on, an index into `kinds`. */
  kindOf: Uint32Array;
  kinds: Kind[];
}

export interface Board {
  width: number;
  height: number;
  cells: Uint8Array;
  laid?: Laid;
  labels?: Label[];
}

/** Past it, the copies that a page holds and stores would make it stall. */
export const MOST_CELLS = 2 ** 24;
/** Each edit writes the whole grid as text. */
export const MOST_EDITED_CELLS = 2 ** 21;

export const blankBoard = (width: number, height: number, cell = EMPTY): Board => ({
  width,
  height,
  cells: new Uint8Array(width * height).fill(cell),
});

/** -1 outside it. */
export const indexOf = ({ width, height }: Board, { x, y }: Cell): number =>
  x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;

export const kindOfNumber = (laid: Laid | undefined, number: number): Kind | undefined =>
  laid?.kinds[laid.kindOf[number - 1] ?? -1];

export function pictureOf({ width, height, cells, laid, labels }: Board): Picture {
  if (!laid) return { width, height, cells };
  const palette = laid.kinds.map(({ color }) => parseInt(color.slice(1), 16));
  const colors = new Uint32Array(laid.kindOf.length + 1);
  laid.kindOf.forEach((kind, i) => (colors[i + 1] = palette[kind] ?? 0));
  const labelOf = (number: number): string => kindOfNumber(laid, number)?.name ?? "";
  return { width, height, cells, numbers: laid.numbers, colors, ...(!labels && { labelOf }) };
}

const MARKS = new TextEncoder().encode(".#?!");
const NEW_LINE = 10;

export const isFull = ({ cells }: Board): boolean => cells.every((cell) => cell === TARGET);

export function targetText(board: Board): string {
  const { width, height, cells } = board;
  if (isFull(board)) return `${width}x${height}`;
  const bytes = new Uint8Array((width + 1) * height).fill(NEW_LINE);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      bytes[y * (width + 1) + x] = MARKS[cells[y * width + x] ?? 0] ?? 0;
  return new TextDecoder().decode(bytes);
}

/** Rows of piece numbers, or nothing if no piece lies. */
export function startText({ width, height, laid }: Board): string {
  if (!laid?.numbers.some(Boolean)) return "";
  const row = (y: number): string => laid.numbers.subarray(y * width, (y + 1) * width).join();
  return Array.from({ length: height }, (_, y) => `${row(y)}\n`).join("");
}

/** It is cut or extended at the right and at the bottom. A full rectangle stays one, and laid
 * pieces stay unless they are cut. */
export function resized(board: Board, width: number, height: number): Board {
  const next = blankBoard(width, height, isFull(board) ? TARGET : EMPTY);
  const keptWidth = Math.min(width, board.width);
  const keptHeight = Math.min(height, board.height);
  const copyRows = (from: Uint8Array | Uint32Array, to: Uint8Array | Uint32Array): void => {
    for (let y = 0; y < keptHeight; y++)
      to.set(from.subarray(y * board.width, y * board.width + keptWidth), y * width);
  };
  copyRows(board.cells, next.cells);
  const { laid } = board;
  if (!laid) return next;

  const isOutside = (index: number): boolean =>
    index % board.width >= keptWidth || index >= keptHeight * board.width;
  const cut = new Set(laid.numbers.filter((_, index) => isOutside(index)));
  const numbers = new Uint32Array(width * height);
  copyRows(laid.numbers, numbers);
  const whole = numbers.map((number) => (cut.has(number) ? 0 : number));
  return { ...next, laid: { ...laid, numbers: whole } };
}

/** Paints a line with a square brush, in place. */
export function paintLine(board: Board, from: Cell, to: Cell, cell: number, side: number): void {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  for (let step = 0; step <= steps; step++) {
    const left = Math.round(from.x + ((to.x - from.x) * step) / steps) - (side >> 1);
    const top = Math.round(from.y + ((to.y - from.y) * step) / steps) - (side >> 1);
    const [first, end] = [Math.max(left, 0), Math.min(left + side, board.width)];
    for (let y = Math.max(top, 0); first < end && y < Math.min(top + side, board.height); y++)
      board.cells.fill(cell, y * board.width + first, y * board.width + end);
  }
}
