// A tool that paints a board's cells.
import { useRef, useState } from "preact/hooks";
import type { Tool } from "../../drawing/gestures";
import { EMPTY, type Cell } from "../../drawing/picture";
import { indexOf, paintLine, type Board } from "./board";
import { describeCell } from "./mode";

export interface Brush {
  cell: number;
  side: number;
}

/** Gives the board with the stroke that is under way. A fine stroke that starts on a cell of the
 * brush's own kind rubs out. */
export function useBrush(
  given: Board,
  brush: Brush,
  onPainted: (board: Board) => void,
): { board: Board; tool: Tool } {
  const stroke = useRef<{ board: Board; cell: number }>();
  const [painted, setPainted] = useState<Board>();
  const paint = (from: Cell, to: Cell, cell: number): void => {
    stroke.current ??= { board: { ...given, cells: given.cells.slice(), labels: undefined }, cell };
    paintLine(stroke.current.board, from, to, stroke.current.cell, brush.side);
    setPainted({ ...stroke.current.board });
  };
  const tool: Tool = {
    onPress(at) {
      const rubsOut = brush.side === 1 && given.cells[indexOf(given, at)] === brush.cell;
      paint(at, at, rubsOut ? EMPTY : brush.cell);
    },
    onDrag: (from, to) => paint(from, to, brush.cell),
    onRelease() {
      const board = stroke.current?.board;
      if (board?.cells.some((cell, index) => cell !== given.cells[index])) onPainted(board);
      stroke.current = undefined;
      setPainted(undefined);
    },
    describe: (cell) => describeCell(given, cell),
  };
  return { board: painted ?? given, tool };
}
