import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, grouped } from "../../ui/figures";
import { copyAndTell } from "../../ui/files";
import { Fold } from "../../ui/fold";
import type { Coverage } from "./jobs";
import { percent } from "./percent";
import type { Values } from "./schema";

const FAILED_AT_ONCE = 120;

function goalOf({ lines, pieces = 0, listed }: Coverage, { save }: Values): string {
  if (lines === undefined)
    return listed === 1 ? "build the set-up" : `build one of the ${listed} set-ups`;
  return `clear ${counted(lines, "line")} with ${counted(pieces, "piece")}${save && ` and save ${save}`}`;
}

export function Rate({ coverage, values }: { coverage: Coverage; values: Values }): JSX.Element {
  const { solved, total, solved_all: solvedAll, listed } = coverage;
  const goal = goalOf(coverage, values);
  if (total === 1)
    return (
      <p class={solved ? "verdict good" : "verdict"}>
        This queue {solved ? "can" : "cannot"} {goal}.
      </p>
    );
  return (
    <div class="rate">
      <p data-figure="Rate">{percent(solved, total)}</p>
      <div>
        <p>
          {grouped(solved)} of {grouped(total)} queues can {goal}.
          {solvedAll !== undefined &&
            listed > 1 &&
            ` ${grouped(solvedAll)} can build ${listed === 2 ? "both" : "all"}.`}
        </p>
        <div class="bar">
          <i style={{ width: `${(100 * solved) / total}%` }} />
        </div>
      </div>
    </div>
  );
}

export function Failing({ coverage }: { coverage: Coverage }): JSX.Element | null {
  const { failed, solved, total } = coverage;
  const [count, setCount] = useState(FAILED_AT_ONCE);
  if (!solved || solved === total) return null;
  const which = failed.length < total - solved ? `the first ${grouped(failed.length)}` : "them all";
  return (
    <Fold title={counted(total - solved, "failing queue")}>
      <ul class="failing" aria-label="Failing queues">
        {failed.slice(0, count).map((queue) => (
          <li key={queue}>{queue}</li>
        ))}
      </ul>
      <div class="buttons">
        {count < failed.length && (
          <button type="button" onClick={() => setCount(count + 5 * FAILED_AT_ONCE)}>
            More queues
          </button>
        )}
        <button type="button" onClick={() => copyAndTell(failed.join("\n"), "The list")}>
          Copy {which}
        </button>
      </div>
    </Fold>
  );
}
