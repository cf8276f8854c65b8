// Laying a piece on a board by hand, and lifting one.
import { EMPTY, type Cell } from "../../drawing/picture";
import { indexOf, kindOfNumber, type Board, type Kind } from "./board";
import { boxOf, cellsOf, drawingOf } from "./shapes";

export interface Held {
  name: string;
  drawing: string;
  /** The place in the drawing by which it is held. Absent: its middle. */
  grip?: Cell;
}

export interface Spot {
  cells: Cell[];
  isFree: boolean;
}

/** Where the piece would go from `at`. If it is not free there, it is held by another of its cells,
 * so that a finger need only touch the gap that it is meant for. */
export function spotFor(board: Board, held: Held, at: Cell, mayOverhang: boolean): Spot {
  const shape = cellsOf(held.drawing);
  const { width, height } = boxOf(shape);
  const grip = held.grip ?? { x: (width - 1) / 2, y: (height - 1) / 2 };
  const distance = ({ x, y }: Cell): number => Math.hypot(x - grip.x, y - grip.y);
  const spots = shape
    .toSorted((a, b) => distance(a) - distance(b))
    .map((by) => shape.map(({ x, y }) => ({ x: at.x + x - by.x, y: at.y + y - by.y })));
  const isBare = (cell: Cell): boolean =>
    indexOf(board, cell) >= 0 && !board.laid?.numbers[indexOf(board, cell)];
  const isOpen = (cell: Cell): boolean =>
    isBare(cell) && board.cells[indexOf(board, cell)] !== EMPTY;
  const free =
    spots.find((cells) => cells.every(isOpen)) ??
    spots.find((cells) => mayOverhang && cells.every(isBare));
  return { cells: free ?? spots[0] ?? [], isFree: Boolean(free) };
}

export function withPiece(board: Board, kind: Kind, cells: Cell[]): Board {
  const { kinds = [], kindOf = [] } = board.laid ?? {};
  const numbers = board.laid?.numbers.slice() ?? new Uint32Array(board.cells.length);
  for (const cell of cells) numbers[indexOf(board, cell)] = kindOf.length + 1;
  const laid = { numbers, kinds: [...kinds, kind], kindOf: new Uint32Array(kindOf.length + 1) };
  laid.kindOf.set(kindOf);
  laid.kindOf[kindOf.length] = kinds.length;
  return { ...board, laid };
}

/** Undefined if no piece lies there. */
export function lifted(board: Board, at: Cell): { board: Board; held: Held } | undefined {
  const { laid, width } = board;
  const number = laid?.numbers[indexOf(board, at)] ?? 0;
  const kind = kindOfNumber(laid, number);
  if (!laid || !kind) return undefined;
  const cells: Cell[] = [];
  const numbers = laid.numbers.map((other, index) => {
    if (other === number) cells.push({ x: index % width, y: Math.floor(index / width) });
    return other === number ? 0 : other > number ? other - 1 : other;
  });
  const kindOf = laid.kindOf
    .slice()
    .copyWithin(number - 1, number)
    .subarray(0, -1);
  const { left, top } = boxOf(cells);
  return {
    board: { ...board, laid: { ...laid, numbers, kindOf } },
    held: { name: kind.name, drawing: drawingOf(cells), grip: { x: at.x - left, y: at.y - top } },
  };
}

/** How many of each name lie on it. */
export function copiesOn({ laid }: Board): Map<string, number> {
  const copies = new Map<string, number>();
  for (const kind of laid?.kindOf ?? []) {
    const name = laid?.kinds[kind]?.name ?? "";
    copies.set(name, (copies.get(name) ?? 0) + 1);
  }
  return copies;
}
