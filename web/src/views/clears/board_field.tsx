// The board as a picture to paint on, and as text to paste into. Each follows the other.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { newScope } from "../../library/loaded";
import { within } from "../../library/scope";
import { announce } from "../../ui/announcer";
import { Segments, TextField, type Form } from "../../ui/fields";
import { asText, DropZone, OpenButton } from "../../ui/files";
import { pagesOf, readBoard } from "./board";
import type { Values } from "./schema";
import { Sketch } from "./sketch";

const BRUSHES = { X: "Grey", I: "I", J: "J", L: "L", O: "O", S: "S", T: "T", Z: "Z" };
const USUAL = { width: 10, lines: 4 };
const MOST_LINES = 12;
const SET_UP_ROWS = 7;

const countPages = (text: string): number =>
  within(newScope(), (scope) => pagesOf(scope, text).length);

/** Without its bare rows on top. One row stays, to tell the width. */
function drawingOf(rows: string[], width: number): string {
  const top = rows.findIndex((row) => /[^.]/.test(row));
  return top < 0 ? ".".repeat(width) : rows.slice(top).join("\n");
}

const refuseToDraw = (): void =>
  announce(
    "A drawing would replace the text below, which is not one board. Mend it, or press Clear.",
  );

function Pages({ form, count }: { form: Form<Values>; count: number }): JSX.Element {
  const { values, set } = form.work;
  const page = Number(values.page) || 1;
  const turn = (by: number): void => set({ page: String(Math.max(Math.min(page + by, count), 1)) });
  return (
    <div class="pages">
      <TextField form={form} name="page" label="Page" placeholder="1" inputMode="numeric" />
      <span class="hint">of {Math.max(count, 1)}</span>
      <button type="button" aria-label="Page before" onClick={() => turn(-1)}>
        ‹
      </button>
      <button type="button" aria-label="Next page" onClick={() => turn(1)}>
        ›
      </button>
    </div>
  );
}

export function BoardField({ form }: { form: Form<Values> }): JSX.Element {
  const { values, set } = form.work;
  const isCover = values.question === "cover";
  const [brush, setBrush] = useState<keyof typeof BRUSHES>("T");
  const { board, failure } = useMemo(
    () => within(newScope(), (scope) => readBoard(scope, values.board, values.page)),
    [values.board, values.page],
  );
  const pages = useMemo(() => countPages(values.board), [values.board]);
  const { rows = [], width = USUAL.width } = board ?? {};
  const lines = Math.min(
    Math.max(parseInt(values.lines) || (board?.lines ?? USUAL.lines), 1),
    MOST_LINES,
  );
  const height = Math.max(rows.length, isCover ? SET_UP_ROWS : lines);

  // A drawing keeps what the text had said besides its blocks.
  const draw = (drawn: string[], gesture?: string): void =>
    set(
      {
        board: drawingOf(drawn, width),
        page: "",
        lines: values.lines || String(board?.lines ?? ""),
        queue: values.queue || (board?.queue ?? ""),
      },
      gesture,
    );
  const replace = (text: string): void => set({ board: text, page: "", lines: "" });
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTyping = (event.target as Element).matches("textarea, input");
    const addsASetUp = isCover && !(board && !pages);
    if (!text || (isTyping && (addsASetUp || !countPages(text)))) return;
    event.preventDefault();
    replace(text);
  };
  // Several set-ups are not one board, and that is no fault.
  const checked = { ...form, failure: (isCover ? undefined : failure) ?? form.failure };

  return (
    <DropZone onFile={asText(replace)}>
      <div class="board-field" onPaste={onPaste}>
        <Sketch
          rows={rows}
          width={width}
          height={height}
          lines={isCover ? height : lines}
          brush={isCover ? brush : "X"}
          ignoresColors={!isCover}
          onChange={board || !values.board.trim() ? draw : refuseToDraw}
        />
        {isCover && <Segments label="Colour" options={BRUSHES} value={brush} onChange={setBrush} />}
        <div class="buttons">
          <span class="hint">
            {isCover ? "Paint the pieces to lay." : "Click or drag to draw."}
          </span>
          <button type="button" onClick={() => draw([])}>
            Clear
          </button>
          <OpenButton onFile={asText(replace)}>Open file</OpenButton>
        </div>
        <TextField
          form={checked}
          name="board"
          label={isCover ? "Or paste fumens" : "Or paste a fumen"}
          rows={4}
          wraps
          placeholder="v115@…"
        />
        {!isCover && (pages > 1 || values.page) && <Pages form={checked} count={pages} />}
        {!isCover && board?.queue && values.queue.trim() && board.queue !== values.queue && (
          <button type="button" class="offer" onClick={() => set({ queue: board.queue ?? "" })}>
            Use the fumen's queue: {board.queue}
          </button>
        )}
      </div>
    </DropZone>
  );
}
