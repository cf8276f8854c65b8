// Steps through a replay by buttons, a slider, keys or a timer.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { grouped } from "../../ui/figures";
import { frameAt, type Round } from "./replay";
import { ReplayBoard } from "./replay_board";

export interface Place {
  round: number;
  step: number;
}

interface Props {
  rounds: Round[];
  place: Place;
  onMove: (place: Place) => void;
  onPlay: (board: string) => void;
  isShown: boolean;
}

const STEPS_A_SECOND = [1, 2, 5, 10, 30];
const LEAST_HEIGHT = 10;

export function ReplayPlayer({ rounds, place, onMove, onPlay, isShown }: Props): JSX.Element {
  const { round, step } = place;
  const boards = rounds[round]?.boards ?? [];
  const last = Math.max(...boards.map(({ frames }) => frames.length - 1));
  const height = Math.max(LEAST_HEIGHT, ...boards.map((board) => board.height + 1));
  const [isRunning, setRunning] = useState(false);
  const [pace, setPace] = useState(5);

  useEffect(() => {
    if (!isShown || step === last) setRunning(false);
    if (!isRunning || step === last) return;
    const timer = setTimeout(() => onMove({ round, step: step + 1 }), 1000 / pace);
    return () => clearTimeout(timer);
  }, [isRunning, isShown, round, step, last, pace, onMove]);

  const goTo = (wanted: number): void => {
    setRunning(false);
    onMove({ round, step: Math.max(0, Math.min(wanted, last)) });
  };
  const goToRound = (wanted: number): void => {
    if (rounds[wanted]) onMove({ round: wanted, step: 0 });
  };
  const toggle = (): void => {
    if (step === last) onMove({ round, step: 0 });
    setRunning(!isRunning);
  };
  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => goTo(step - 1),
    ArrowRight: () => goTo(step + 1),
    Home: () => goTo(0),
    End: () => goTo(last),
    PageUp: () => goToRound(round - 1),
    PageDown: () => goToRound(round + 1),
    " ": toggle,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isTaken = (event.target as Element).matches(
      event.key === " " ? "select, button" : "select",
    );
    const act = keys[event.key];
    if (!act || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  };

  return (
    <div
      class="card replay"
      role="group"
      aria-label="The replay"
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div class="buttons">
        <button type="button" class="primary" onClick={toggle}>
          {isRunning ? "Pause" : "Run"}
        </button>
        <button type="button" aria-disabled={step === 0} onClick={keys.ArrowLeft}>
          Back
        </button>
        <button type="button" aria-disabled={step === last} onClick={keys.ArrowRight}>
          Next
        </button>
        <select
          aria-label="Pace"
          value={pace}
          onChange={(event) => setPace(Number(event.currentTarget.value))}
        >
          {STEPS_A_SECOND.map((steps) => (
            <option key={steps} value={steps}>
              {steps} a second
            </option>
          ))}
        </select>
        {rounds.length > 1 && (
          <select
            aria-label="Game of the match"
            value={round}
            onChange={(event) => goToRound(Number(event.currentTarget.value))}
          >
            {rounds.map(({ title }, index) => (
              <option key={title} value={index}>
                {title}
              </option>
            ))}
          </select>
        )}
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={last + 1}
          value={step + 1}
          onInput={(event) => goTo(Number(event.currentTarget.value) - 1)}
        />
        <span data-figure="Step">
          {grouped(step + 1)} of {grouped(last + 1)}
        </span>
      </div>
      <div class="boards">
        {boards.map((board) => (
          <ReplayBoard
            key={board.name}
            name={board.name}
            frame={frameAt(board, step)}
            height={height}
            onPlay={onPlay}
          />
        ))}
      </div>
    </div>
  );
}
