// How to play one solution, with a picture for each piece.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { newScope } from "../../library/loaded";
import { within } from "../../library/scope";
import { PieceIcon } from "../../playfield/piece_icon";
import { Playfield, rowsOf, type Cell } from "../../playfield/playfield";
import { counted } from "../../ui/figures";
import { copyAndTell } from "../../ui/files";
import { boardOn, pagesOf } from "./board";
import type { Solution, Step } from "./jobs";

const KEYS: Record<string, [sign: string, name: string] | undefined> = {
  left: ["←", "left"],
  right: ["→", "right"],
  down: ["↓", "down"],
  cw: ["↻", "turn right"],
  ccw: ["↺", "turn left"],
  half: ["180°", "half turn"],
};

interface Picture {
  rows: string[];
  laid: Cell[];
}

/** The fumen has a page for each piece, and the piece is what that page adds. */
function picturesOf(fumen: string): Picture[] {
  return within(newScope(), (scope) =>
    pagesOf(scope, fumen).map((page, i) => {
      const before = rowsOf(page).reverse();
      const { rows } = boardOn(scope, fumen, i + 1);
      const laid = rows
        .toReversed()
        .flatMap((row, y) =>
          Array.from(row).flatMap((letter, x) =>
            letter === (before[y]?.[x] ?? ".") ? [] : [{ x, y }],
          ),
        );
      return { rows, laid };
    }),
  );
}

function Keys({ keys }: { keys: string[] }): JSX.Element {
  const runs: { key: string; times: number }[] = [];
  for (const key of keys) {
    const last = runs.at(-1);
    if (last?.key === key) last.times++;
    else runs.push({ key, times: 1 });
  }
  return (
    <p class="keys">
      {runs.map(({ key, times }, i) => {
        const [sign, name] = KEYS[key] ?? [key, key];
        return (
          <kbd key={i} title={name}>
            <span aria-hidden="true">{sign}</span>
            <span class="unseen">{name}</span>
            {times > 1 && `×${times}`}
          </kbd>
        );
      })}
    </p>
  );
}

function instruction({ type, hold, hard_drop: isStraight, lines }: Step): string {
  const move = isStraight ? `drop ${type}` : `work ${type} in`;
  const words = `${hold ? "hold, then " : ""}${move}${lines ? `: clears ${counted(lines, "line")}` : ""}`;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function Steps({ solution, hold }: { solution: Solution; hold: string }): JSX.Element {
  const { fumen, queue, steps, rows } = solution;
  const pictures = useMemo(() => (fumen ? picturesOf(fumen) : []), [fumen]);
  return (
    <>
      <div class="how-head">
        {queue ? (
          <p>
            With {hold && `${hold} on hold and `}the queue{" "}
            <span class="queue">
              {Array.from(queue, (piece, i) => (
                <PieceIcon key={i} piece={piece} />
              ))}
            </span>
          </p>
        ) : (
          <p>None of these queues can build it.</p>
        )}
        <div class="buttons">
          {fumen && (
            <button type="button" onClick={() => copyAndTell(fumen, "The fumen")}>
              Copy fumen
            </button>
          )}
        </div>
      </div>
      <ol class="steps">
        {steps.map((step, i) => (
          <li key={i}>
            {pictures[i] && (
              <Playfield
                rows={pictures[i].rows}
                ringed={pictures[i].laid}
                height={rows.length}
                label={`After piece ${i + 1}`}
              />
            )}
            <p>
              <b>{i + 1}.</b> {instruction(step)}
            </p>
            <Keys keys={step.keys} />
          </li>
        ))}
      </ol>
    </>
  );
}
