// Draws a piece of one's own.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { TARGET } from "../../drawing/picture";
import { TilingCanvas } from "../../drawing/tiling_canvas";
import { TextField } from "../../ui/fields";
import { blankBoard } from "./board";
import { drawnText } from "./items";
import { drawingOf } from "./shapes";
import { useBrush } from "./use_brush";

const BLANK = blankBoard(10, 7);

interface Props {
  /** For a piece that is given no name. */
  nextName: string;
  /** With the piece as a piece file has it. */
  onAdd: (text: string) => void;
}

export function PieceDrawer({ nextName, onAdd }: Props): JSX.Element {
  const [drawn, setDrawn] = useState(BLANK);
  const [terms, setTerms] = useState({ name: "", count: "" });
  const { board, tool } = useBrush(drawn, { cell: TARGET, side: 1 }, setDrawn);
  const picture = useMemo(() => ({ ...board, isRuled: true }), [board]);
  const cells = Array.from(drawn.cells).flatMap((cell, index) =>
    cell ? [{ x: index % drawn.width, y: Math.floor(index / drawn.width) }] : [],
  );
  const set = (changes: Partial<typeof terms>): void => setTerms({ ...terms, ...changes });
  const form = { work: { values: terms, set } };
  const add = (): void => {
    const name = terms.name.trim() || nextName;
    onAdd(drawnText({ name, count: terms.count, price: "", drawing: drawingOf(cells) }));
    setDrawn(BLANK);
    set({ name: "" });
  };
  return (
    <div class="fold piece-drawer">
      <TilingCanvas picture={picture} label="The new piece." tool={tool} />
      <div class="row">
        <TextField form={form} name="name" label="Its name" placeholder={nextName} />
        <TextField form={form} name="count" label="How many" placeholder="any" />
      </div>
      <button disabled={!cells.length} onClick={add}>
        Add this piece
      </button>
    </div>
  );
}
