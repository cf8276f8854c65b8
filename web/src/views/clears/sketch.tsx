// A field to paint on, with a pointer or with keys.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Playfield, withCells, type Cell } from "../../playfield/playfield";

const ARROWS: Record<string, Cell | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

interface Props {
  rows: string[];
  width: number;
  height: number;
  /** The rows above this many are shaded off. */
  lines: number;
  brush: string;
  /** Whether a click on a block takes it away, also if it has another colour than the brush. */
  ignoresColors: boolean;
  /** The changes of one stroke have the same `gesture`. */
  onChange: (rows: string[], gesture: string) => void;
}

interface Stroke {
  gesture: string;
  letter: string;
  last: Cell;
  rows: string[];
}

const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);

/** A quick pointer skips cells. */
function cellsBetween(from: Cell, to: Cell): Cell[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return Array.from({ length: steps }, (_, i) => ({
    x: Math.round(from.x + ((to.x - from.x) * (i + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (i + 1)) / steps),
  }));
}

export function Sketch(props: Props): JSX.Element {
  const { rows, width, lines, brush, ignoresColors, onChange } = props;
  const stroke = useRef<Stroke>();
  // The field keeps its size under the pointer, even if the stroke erases its top row.
  const [heldHeight, holdHeight] = useState<number>();
  const height = heldHeight ?? props.height;
  const [wanted, setCursor] = useState<Cell>({ x: 0, y: 0 });
  const cursor = { x: clamp(wanted.x, width), y: clamp(wanted.y, height) };

  const letterAt = ({ x, y }: Cell): string => rows[rows.length - 1 - y]?.[x] ?? ".";
  const toggled = (cell: Cell): string =>
    (ignoresColors ? letterAt(cell) !== "." : letterAt(cell) === brush) ? "." : brush;
  const begin = (cell: Cell, letter: string, time: number): Stroke => {
    const begun = { gesture: `stroke ${time}`, letter, last: cell, rows };
    extend(begun, cell);
    return begun;
  };
  const extend = (current: Stroke, cell: Cell): void => {
    current.rows = withCells(current.rows, cellsBetween(current.last, cell), current.letter, width);
    current.last = cell;
    setCursor(cell);
    onChange(current.rows, current.gesture);
  };

  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const box =
      (currentTarget as Element).querySelector(".ground")?.getBoundingClientRect() ?? new DOMRect();
    return {
      x: clamp(Math.floor(((clientX - box.left) / box.width) * width), width),
      y: clamp(Math.floor(((box.bottom - clientY) / box.height) * height), height),
    };
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    holdHeight(height);
    const cell = cellUnder(event);
    stroke.current = begin(cell, toggled(cell), event.timeStamp);
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (stroke.current && event.isPrimary) extend(stroke.current, cellUnder(event));
  };
  const endStroke = (): void => {
    stroke.current = undefined;
    holdHeight(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[key];
    const next = arrow && {
      x: clamp(cursor.x + arrow.x, width),
      y: clamp(cursor.y + arrow.y, height),
    };
    if (next && event.shiftKey) begin(next, letterAt(cursor), timeStamp);
    else if (next) setCursor(next);
    else if (key === " " || key === "Enter") begin(cursor, toggled(cursor), timeStamp);
    else if (/^[IJLOSTZX]$/i.test(key)) begin(cursor, key.toUpperCase(), timeStamp);
    else if (key === "Delete" || key === "Backspace") begin(cursor, ".", timeStamp);
    else return;
    event.preventDefault();
  };

  const content = { ".": "empty", X: "block" }[letterAt(cursor)] ?? letterAt(cursor);
  return (
    <div
      class="sketch"
      role="application"
      aria-label="Board. Arrows move, and Space puts or takes a block."
      tabIndex={0}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={endStroke}
      onKeyDown={onKeyDown}
    >
      <Playfield rows={rows} label="The board" width={width} height={height} ringed={[cursor]}>
        {lines < height && <rect class="beyond" width={width} height={height - lines} />}
      </Playfield>
      <span class="unseen" aria-live="polite">
        Column {cursor.x + 1}, row {cursor.y + 1}: {content}
      </span>
    </div>
  );
}
