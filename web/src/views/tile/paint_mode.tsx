// Painting the target, and changing its size.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EMPTY, OPTIONAL, REQUIRED, TARGET } from "../../drawing/picture";
import { Segments } from "../../ui/fields";
import { blankBoard, MOST_EDITED_CELLS, resized, startText, targetText, type Board } from "./board";
import type { Mode } from "./mode";
import { NumberBox } from "./number_box";
import { useBrush } from "./use_brush";
import type { Problem } from "./use_problem";
import { NO_START, PLAIN_TARGET } from "./values";

const BRUSHES = {
  target: "Target",
  empty: "Empty",
  optional: "? Optional",
  required: "! Required",
};
type BrushName = keyof typeof BRUSHES;

const CELLS = { target: TARGET, empty: EMPTY, optional: OPTIONAL, required: REQUIRED };

const HINTS: Record<BrushName, string> = {
  target: "Drag over the cells to cover. Start on a painted cell to rub out.",
  empty: "Drag over cells to take them out of the target.",
  optional: "An optional cell may be covered or stay bare, at no cost.",
  required: "A required cell must be covered even in a packing, where others may stay bare.",
};

const SIDES = [1, 3, 9, 27];
/** On a smaller board a wide brush is of no use. */
const LEAST_CELLS_FOR_SIDES = 900;

function SizeBoxes(props: { board: Board; onResize: (board: Board) => void }): JSX.Element {
  const { board, onResize } = props;
  const most = (other: number): number => Math.min(Math.floor(MOST_EDITED_CELLS / other), 1e6);
  return (
    <>
      <NumberBox
        label="Columns"
        value={board.width}
        most={most(board.height)}
        onChange={(width) => onResize(resized(board, width, board.height))}
      />
      <NumberBox
        label="Rows"
        value={board.height}
        most={most(board.width)}
        onChange={(height) => onResize(resized(board, board.width, height))}
      />
    </>
  );
}

export function usePaintMode({ board: given, editBoard }: Problem): Mode {
  const [brush, setBrush] = useState<BrushName>("target");
  const [chosenSide, setSide] = useState(1);
  const hasSides = given.cells.length >= LEAST_CELLS_FOR_SIDES;
  const side = hasSides ? chosenSide : 1;
  const repaint = (next: Board): void =>
    editBoard(next, { ...PLAIN_TARGET, target: targetText(next) });
  const replace = (next: Board): void =>
    editBoard(next, {
      ...PLAIN_TARGET,
      ...NO_START,
      target: targetText(next),
      start: startText(next),
    });
  const fill = (cell: number): void => replace(blankBoard(given.width, given.height, cell));
  const { board, tool } = useBrush(given, { cell: CELLS[brush], side }, repaint);

  const controls = (
    <>
      <div class="buttons">
        <Segments label="Brush" options={BRUSHES} value={brush} onChange={setBrush} />
        {hasSides && (
          <select
            aria-label="Width of the brush"
            value={side}
            onChange={(event) => setSide(Number(event.currentTarget.value))}
          >
            {SIDES.map((each) => (
              <option key={each} value={each}>
                {each} wide
              </option>
            ))}
          </select>
        )}
        <SizeBoxes board={given} onResize={replace} />
        <button onClick={() => fill(TARGET)}>Fill</button>
        <button onClick={() => fill(EMPTY)}>Clear</button>
      </div>
      <p class="hint">{HINTS[brush]}</p>
    </>
  );
  return { board, tool, controls };
}
