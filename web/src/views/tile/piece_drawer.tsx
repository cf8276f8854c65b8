// Draws a piece of one's own.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { TARGET } from "../../drawing/picture";
import { TilingCanvas } from "../../drawing/tiling_canvas";
import type { Work } from "../../shell/work";
import { TextField } from "../../ui/fields";
import { blankBoard, type Board } from "./board";
import { drawnText } from "./items";
import { drawingOf } from "./shapes";
import { useBrush } from "./use_brush";
import type { Values } from "./values";

/** A sketch has a digit for each cell. */
function boardOf(sketch: string): Board {
  const board = blankBoard(10, 7);
  board.cells = board.cells.map((cell, index) => (sketch[index] === `${TARGET}` ? TARGET : cell));
  return board;
}

interface Props {
  work: Work<Values>;
  /** For a piece that is given no name. */
  nextName: string;
}

export function PieceDrawer({ work, nextName }: Props): JSX.Element {
  const { values, set } = work;
  const sketched = useMemo(() => boardOf(values.sketch), [values.sketch]);
  const { board, tool } = useBrush(sketched, { cell: TARGET, side: 1 }, ({ cells }) =>
    set({ sketch: cells.join("") }, cells.join("")),
  );
  const picture = useMemo(() => ({ ...board, isRuled: true }), [board]);
  const cells = Array.from(sketched.cells).flatMap((cell, index) =>
    cell ? [{ x: index % sketched.width, y: Math.floor(index / sketched.width) }] : [],
  );
  const add = (): void => {
    if (!cells.length) return;
    const name = values.sketchName.trim() || nextName;
    const text = drawnText({
      name,
      count: values.sketchCount,
      price: "",
      drawing: drawingOf(cells),
    });
    const drawn = values.drawn.trim() ? `${values.drawn.trimEnd()}\n\n${text}` : text;
    set({ drawn, sketch: "", sketchName: "" }, text);
  };
  return (
    <div class="stack piece-drawer">
      <TilingCanvas picture={picture} label="The new piece." tool={tool} />
      <div class="row">
        <TextField form={{ work }} name="sketchName" label="Its name" placeholder={nextName} />
        <TextField form={{ work }} name="sketchCount" label="How many" placeholder="any" />
      </div>
      <button aria-disabled={!cells.length} onClick={add}>
        Add this piece
      </button>
    </div>
  );
}
