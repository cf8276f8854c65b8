// The picture of the problem or of its answer, with the tools that work on it.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { TilingCanvas, type Overlay } from "../../drawing/tiling_canvas";
import { Segments } from "../../ui/fields";
import { grouped } from "../../ui/figures";
import { MOST_EDITED_CELLS, pictureOf, startText } from "./board";
import { useLayMode } from "./lay_mode";
import { lookMode } from "./look_mode";
import type { Mode } from "./mode";
import { drawPins, drawTable } from "./overlays";
import { usePaintMode } from "./paint_mode";
import type { Problem } from "./use_problem";
import type { Solver } from "./use_solver";
import { countsBoards, NO_START, seeksRectangle, startInput, type Values } from "./values";

const MODES = { look: "Look", paint: "Paint the target", lay: "Lay by hand" };

/** Why the board cannot be changed by hand. */
function obstacleTo({ board, isBoardStale }: Problem, values: Values): string | undefined {
  if (board.cells.length > MOST_EDITED_CELLS)
    return `A page edits at most ${grouped(MOST_EDITED_CELLS)} cells by hand.`;
  if (isBoardStale && (values.targetFile ?? values.target.trim()))
    return "This is an earlier target. Mend the one under “What to cover” first, or remove it.";
  return undefined;
}

interface Props {
  values: Values;
  problem: Problem;
  solver: Solver;
  /** What goes with the answer's picture. */
  children: ComponentChildren;
}

export function Stage({ values, problem, solver, children }: Props): JSX.Element {
  const [chosen, choose] = useState<keyof typeof MODES>("look");
  useLayoutEffect(() => choose("look"), [solver.runs]);
  const hasTarget = !seeksRectangle(values);
  const isEditable = hasTarget && !countsBoards(values);
  const name = isEditable ? chosen : "look";
  const solved = solver.answer?.tiling?.board;
  const isSmall = problem.board.cells.length <= MOST_EDITED_CELLS;
  const modes = {
    look: lookMode(solved ?? problem.board, (leave) => solver.solve({ leave })),
    paint: usePaintMode(problem),
    lay: useLayMode(problem, values),
  };
  const obstacle = name !== "look" && obstacleTo(problem, values);
  const mode: Mode = obstacle
    ? { board: problem.board, controls: <p class="hint">{obstacle}</p> }
    : modes[name];
  const { board } = mode;

  const isSolved = board === solved;
  const marksErrors = isSolved && values.job === "tile" && Boolean(solver.answer?.report.errors);
  const isRuled = name === "paint";
  const picture = useMemo(
    () => ({ ...pictureOf(board), marksErrors, isRuled }),
    [board, marksErrors, isRuled],
  );
  const pinned = isSolved && startInput(values) ? problem.board.laid?.numbers : undefined;
  const overlay: Overlay = (pen, at, pointed) => {
    if (pinned) drawPins(pen, at, pinned, picture);
    if (board.labels) drawTable(pen, at, board, picture);
    mode.overlay?.(pen, at, pointed);
  };
  const takeOver = (): void => {
    problem.editBoard(board, { ...NO_START, start: startText(board) });
    choose("lay");
  };
  const size = `${board.width} by ${board.height} cells`;
  const isStale = !isSolved && (problem.isBoardStale || !hasTarget);

  return (
    <div class={`stage ${isStale ? "stale" : ""}`}>
      <TilingCanvas
        picture={picture}
        label={`${isSolved ? "The solution" : "The target"}, ${size}.`}
        tool={mode.tool}
        overlay={mode.overlay || board.labels || pinned ? overlay : undefined}
      />
      <div class="buttons">
        {isEditable && <Segments label="Tool" options={MODES} value={name} onChange={choose} />}
        {isSolved && isEditable && isSmall && <button onClick={takeOver}>Rearrange</button>}
        {name === "look" && children}
      </div>
      {mode.controls}
      {pinned && <p class="hint">Dots mark the pieces that you laid.</p>}
    </div>
  );
}
