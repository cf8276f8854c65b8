// The game as it stands: the field, with the hold and the figures on one side and the previews on
// the other.
import type { ComponentChildren, JSX } from "preact";
import { PieceIcon } from "../../playfield/piece_icon";
import { Playfield, rowsOf, withCells } from "../../playfield/playfield";
import { Figures, grouped } from "../../ui/figures";
import { rulesHave } from "./controls";
import type { State } from "./live_game";

function Field({ state }: { state: State }): JSX.Element {
  const { piece, width, drawn_rows: height } = state;
  let rows = rowsOf(state.rows);
  if (piece) {
    rows = withCells(rows, state.ghost, piece.toLowerCase(), width);
    rows = withCells(rows, state.falling, piece, width);
  }
  return (
    <Playfield
      rows={rows.slice(-height)}
      label={piece ? `The field, with ${piece} falling` : "The field"}
      width={width}
      height={height}
      skyRows={height - state.shown_rows}
      ringed={state.hinted_piece ? state.hint : []}
    >
      {state.waiting > 0 && <path class="waiting" d={`M0 ${height}v${-state.waiting}`} />}
    </Playfield>
  );
}

function Tray({ title, pieces }: { title: string; pieces: string[] }): JSX.Element {
  return (
    <div class="tray" role="group" aria-label={title}>
      <span aria-hidden="true">{title}</span>
      {pieces.map((piece, i) => (
        <PieceIcon key={i} piece={piece} />
      ))}
    </div>
  );
}

interface Props {
  state: State;
  /** The lines of a sprint, or 0. */
  goal: number;
  /** What lies over the field. */
  children: ComponentChildren;
}

export function Stage({ state, goal, children }: Props): JSX.Element {
  const hasKicks = state.level > 0;
  const figures = {
    Time: goal > 0 && state.clock,
    Score: grouped(state.score),
    Lines: grouped(state.lines) + (goal ? ` of ${grouped(goal)}` : ""),
    Pieces: grouped(state.placed),
    Level: hasKicks && state.level,
    Attack: hasKicks && grouped(state.attack),
    Garbage: state.waiting > 0 && state.waiting,
  };
  return (
    <div class="stage" style={{ "--shape": state.width / state.drawn_rows }}>
      <div class={state.can_hold ? "side" : "side held"}>
        {rulesHave(state.keys, "hold") && <Tray title="Hold" pieces={[state.hold]} />}
        {state.hinted_piece && state.hinted_piece !== state.piece && (
          <p class="hold-hint">Hold first</p>
        )}
        <Figures figures={figures} />
      </div>
      <div class="well">
        <Field state={state} />
        {children}
      </div>
      <div class="side">
        {state.previews && <Tray title="Next" pieces={Array.from(state.previews)} />}
        <div aria-live={state.agent_plays ? "off" : "polite"}>
          <p class="clear" key={`${state.lines} ${state.clear}`}>
            {state.clear}
          </p>
        </div>
      </div>
    </div>
  );
}
