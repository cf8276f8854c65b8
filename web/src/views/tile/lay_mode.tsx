// Laying pieces by hand, for the solver to go on from.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Tool } from "../../drawing/gestures";
import type { Cell } from "../../drawing/picture";
import type { Overlay } from "../../drawing/tiling_canvas";
import { announce } from "../../ui/announcer";
import { startText, type Board, type Kind } from "./board";
import { copiesOn, lifted, spotFor, withPiece, type Held } from "./hand";
import { describeCell, type Mode } from "./mode";
import { drawGhost } from "./overlays";
import { PieceIcon } from "./piece_icon";
import { flipped, turned } from "./shapes";
import type { Problem } from "./use_problem";
import { NO_START, type Values } from "./values";

export function useLayMode({ board, kinds, editBoard }: Problem, values: Values): Mode {
  const [inHand, hold] = useState<Held>();
  const liftedAt = useRef<Cell>();
  const copies = useMemo(() => copiesOn(board), [board]);
  const mayOverhang = values.job === "tile" && values.overhang && !values.exact;
  const kind = kinds.find(
    ({ name, shapes }) => name === inHand?.name && shapes.includes(inHand.drawing),
  );
  const held = kind && inHand;

  const copiesLeft = ({ name, most }: Kind): number => (most ?? Infinity) - (copies.get(name) ?? 0);
  const put = (next: Board): void => editBoard(next, { ...NO_START, start: startText(next) });

  /** The library lists the ways in which a piece may lie. */
  const moved = (move: (drawing: string) => string): Held | undefined => {
    const drawing = held && move(held.drawing);
    return drawing && kind.shapes.includes(drawing) ? { name: kind.name, drawing } : undefined;
  };
  const [afterTurn, afterFlip] = [moved(turned), moved(flipped)];

  const tool: Tool = {
    onPress(at) {
      const lifting = lifted(board, at);
      liftedAt.current = lifting && at;
      if (!lifting) return;
      put(lifting.board);
      hold(lifting.held);
    },
    onRelease(at) {
      if (liftedAt.current?.x === at.x && liftedAt.current.y === at.y) return;
      const spot = held && spotFor(board, held, at, mayOverhang);
      if (!spot?.isFree || !kind) {
        announce(kind ? `${kind.name} has no room there.` : "Pick a piece below first.");
        return;
      }
      put(withPiece(board, kind, spot.cells));
      if (copiesLeft(kind) <= 1) hold(undefined);
    },
    onKey(key) {
      const next = { r: afterTurn ?? held, f: afterFlip ?? held, escape: undefined };
      if (!Object.hasOwn(next, key.toLowerCase())) return false;
      hold(next[key.toLowerCase() as keyof typeof next]);
      return true;
    },
    describe: (cell) => describeCell(board, cell),
  };

  const overlay: Overlay = (pen, at, pointed) => {
    if (held && pointed) drawGhost(pen, at, spotFor(board, held, pointed, mayOverhang), kind.color);
  };

  const controls = (
    <>
      <div class="tray" role="group" aria-label="Pieces to lay">
        {kinds.map((each) => {
          const { name, color, shapes } = each;
          const drawing = (each === kind ? held?.drawing : shapes[0]) ?? "";
          return (
            <button
              key={name}
              aria-pressed={each === kind}
              disabled={copiesLeft(each) <= 0}
              onClick={() => hold(each === kind ? afterTurn : { name, drawing })}
            >
              <PieceIcon drawing={drawing} color={color} />
              {name}
            </button>
          );
        })}
      </div>
      <div class="buttons">
        <button disabled={!afterTurn} onClick={() => hold(afterTurn)}>
          Turn
        </button>
        <button disabled={!afterFlip} onClick={() => hold(afterFlip)}>
          Flip
        </button>
        <button disabled={!copies.size} onClick={() => put({ ...board, laid: undefined })}>
          Lift all
        </button>
        <p class="hint">
          Pick a piece, then its place. Press a laid piece to lift it, or drag it. R turns, F flips.
        </p>
      </div>
    </>
  );
  return { board, tool, overlay, controls };
}
