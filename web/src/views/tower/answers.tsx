import type { JSX } from "preact";
import { copyAndTell } from "../../ui/files";
import { readable } from "./digits";
import type { Answer } from "./jobs";

/** A longer height shows in short, and its button copies it whole. */
const MOST_DIGITS = 120;

/** The heights have no separators, as the puzzle wants them. */
export function Answers({ answers }: { answers: Answer[] }): JSX.Element {
  return (
    <ul class="answers" aria-label="Heights">
      {answers.map(({ typed, rocks, height }, i) => {
        const count = /^\d+$/.test(typed) ? readable(rocks) : typed;
        return (
          <li key={i}>
            <div>
              <p class="hint">
                Height after {count} {rocks === "1" ? "rock" : "rocks"}
              </p>
              <p class={height ? "height" : "height unknown"}>
                {height && height.length > MOST_DIGITS ? readable(height) : (height ?? "not known")}
              </p>
            </div>
            {height && (
              <button
                type="button"
                aria-label={`Copy the height after ${count}`}
                onClick={() => copyAndTell(height, "The height")}
              >
                Copy
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
