import type { ComponentChildren } from "preact";
import type { Tool } from "../../drawing/gestures";
import type { Cell } from "../../drawing/picture";
import type { Overlay } from "../../drawing/tiling_canvas";
import { indexOf, kindOfNumber, type Board } from "./board";

/** One way to work on the picture. */
export interface Mode {
  board: Board;
  tool?: Tool;
  overlay?: Overlay;
  /** They stand under the picture. */
  controls: ComponentChildren;
}

const ROLES = ["empty", "target", "optional", "required"];

export function describeCell(board: Board, cell: Cell): string {
  const index = indexOf(board, cell);
  const label = board.labels?.find(({ x, y }) => x === cell.x && y === cell.y)?.text;
  const piece = kindOfNumber(board.laid, board.laid?.numbers[index] ?? 0)?.name;
  const place = `Row ${cell.y + 1}, column ${cell.x + 1}`;
  return [place, label, ROLES[board.cells[index] ?? 0], piece].filter(Boolean).join(", ");
}
