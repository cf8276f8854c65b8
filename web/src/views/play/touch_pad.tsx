// The game's keys for thumbs. They act on the way down, and repeat while they are held.
import type { JSX } from "preact";
import { MOVES, rulesHave, type Move } from "./controls";

const ICONS: Record<Move, string> = {
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  drop: "m6 4 6 5 6-5M6 10l6 5 6-5M5 20h14",
  cw: "M19 14a7.3 7.3 0 1 1-.8-6M19 3v5.5h-5.5",
  ccw: "M5 14a7.3 7.3 0 1 0 .8-6M5 3v5.5h5.5",
  half: "M6 20V10a5 5 0 0 1 10 0v9m-4-4 4 4 4-4",
  hold: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
};

interface Props {
  /** A bit for each that the rules have. */
  keys: number;
  onHold: (move: Move) => void;
  onRelease: (move: Move) => void;
}

export function TouchPad({ keys, onHold, onRelease }: Props): JSX.Element {
  const moves = (Object.keys(MOVES) as Move[]).filter((move) => rulesHave(keys, move));
  const button = (move: Move): JSX.Element => (
    <button
      key={move}
      type="button"
      style={{ gridArea: move }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        onHold(move);
      }}
      onLostPointerCapture={() => onRelease(move)}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail }) => {
        // A click from the keyboard or a screen reader comes without a pointer.
        if (detail > 0) return;
        onHold(move);
        onRelease(move);
      }}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[move]} />
      </svg>
      {MOVES[move].title}
    </button>
  );
  return (
    <div class="pad" role="group" aria-label="Moves">
      {moves.map(button)}
    </div>
  );
}
