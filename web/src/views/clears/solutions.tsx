import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { Playfield } from "../../playfield/playfield";
import { counted, grouped } from "../../ui/figures";
import { copyAndTell } from "../../ui/files";
import type { Coverage } from "./jobs";
import { percent } from "./percent";
import { listingOf, type Values } from "./schema";
import { Steps } from "./steps";

const AT_ONCE = 36;

function introduction(coverage: Coverage, values: Values): [title: string, remark: string] {
  const { listed, solution_count: all, minimal_proved: isProved, minimal_bound: bound } = coverage;
  const listing = listingOf(values);
  if (values.question === "cover") return [counted(listed, "set-up"), ""];
  if (listing === "one") return ["One solution", ""];
  if (listing === "all" || !all) return [counted(listed, "solution"), ""];
  const proof = isProved
    ? "and no fewer do"
    : `and it takes at least ${grouped(bound ?? 0)}; the search ended there`;
  return [
    `${counted(listed, "solution")} to learn`,
    all > listed || !isProved
      ? `Of all ${grouped(all)}, these serve every queue that can clear, ${proof}. The most useful come first.`
      : "There are no others.",
  ];
}

export function Solutions({
  coverage,
  values,
}: {
  coverage: Coverage;
  values: Values;
}): JSX.Element | null {
  const { shown, listed, total, minimal_fumen: overview } = coverage;
  const [count, setCount] = useState(AT_ONCE);
  const [opened, setOpened] = useState<number | undefined>(0);
  if (!listed) return null;
  const [title, remark] = introduction(coverage, values);
  const noun = values.question === "cover" ? "Set-up" : "Solution";
  return (
    <div class="card">
      <div class="card-head">
        <div>
          <h3>{title}</h3>
          <p class="hint">
            {remark} {listed > 1 && "Pick one to see how to play it."}
          </p>
        </div>
        {overview && (
          <button type="button" onClick={() => copyAndTell(overview, "The fumen")}>
            Copy as one fumen
          </button>
        )}
      </div>
      <div class="solutions">
        {shown.slice(0, count).map((solution, i) => (
          <Fragment key={i}>
            <button
              type="button"
              class="solution"
              aria-expanded={i === opened}
              onClick={() => setOpened(i === opened ? undefined : i)}
            >
              <Playfield rows={solution.rows} label={`${noun} ${i + 1}`} />
              {solution.covers !== null && total > 1 && (
                <span class="shares">
                  <b>{percent(solution.covers, total)}</b>
                  {solution.covers_so_far !== undefined && i > 0 && (
                    <span class="hint"> {percent(solution.covers_so_far, total)} so far</span>
                  )}
                </span>
              )}
            </button>
            {i === opened && (
              <section class="how" aria-label={`How to play ${noun.toLowerCase()} ${i + 1}`}>
                <Steps solution={solution} hold={values.hold} />
              </section>
            )}
          </Fragment>
        ))}
      </div>
      {count < shown.length && (
        <button type="button" onClick={() => setCount(count + AT_ONCE)}>
          Show more
        </button>
      )}
      {count >= shown.length && shown.length < listed && (
        <p class="hint">
          These are the first {grouped(shown.length)}. The table has the fumens of all.
        </p>
      )}
    </div>
  );
}
