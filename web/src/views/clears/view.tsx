import "./clears.css";
import { OMINO_BAD_INPUT } from "omino-api";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sameValues } from "../../shell/schema";
import { defineView, useOpening, type BodyProps } from "../../shell/view";
import { Command, resultOf, Saves } from "../../ui/command";
import { FailureMessage, Notes, OptionLabels } from "../../ui/message";
import { onEnter, RunBar } from "../../ui/run_bar";
import { useJob } from "../../worker/use_job";
import { useRecalled } from "../../worker/use_recalled";
import { commandFor } from "./command";
import { examples } from "./examples";
import type { Coverage } from "./jobs";
import { Failing, Rate } from "./rate";
import { schema, type Values } from "./schema";
import { Settings } from "./settings";
import { Solutions } from "./solutions";

const LABELS = {
  queue: "Queue",
  lines: "Lines",
  hold: "On hold",
  "no-hold": "Never use hold",
  "hard-drop": "Hard drops only",
  rules: "Rules",
  kicks: "the command's kick tables",
  preview: "Previews",
  save: "Piece to save",
  list: "Solutions",
  minimal: "The fewest to learn",
};

interface ResultProps {
  coverage: Coverage;
  /** Those that led to it. */
  values: Values;
  notes: string[];
  isCurrent: boolean;
}

function Result({ coverage, values, notes, isCurrent }: ResultProps): JSX.Element {
  const isWhole = (coverage.stopped ?? "done") === "done";
  const table = { name: "table.csv", content: () => resultOf("coverageTable", values) };
  return (
    <div class={isCurrent ? "stack" : "stack stale"}>
      <div class="card">
        {!isCurrent && <p class="outdated">The fields have changed since this was worked out.</p>}
        <Rate coverage={coverage} values={values} />
        {!isWhole && <p>The rate is exact, but the search for solutions was cut short.</p>}
        <Notes notes={notes} />
        <Failing coverage={coverage} />
        {isCurrent && isWhole && coverage.listed > 0 && (
          <Saves label="Which queue can build which" offers={[table]} />
        )}
      </div>
      <Solutions coverage={coverage} values={values} />
    </div>
  );
}

function Body({ work }: BodyProps<Values>): JSX.Element {
  const job = useJob("coverage", true);
  const { values } = work;
  const finished =
    useRecalled(job.finished, ({ input }) => sameValues(input, values)) ?? job.finished;
  const solve = (): void => job.start(values);
  useOpening(work, solve, Boolean(finished));
  const isCurrent = Boolean(finished && sameValues(finished.input, values));
  const failure = isCurrent ? finished?.failure : undefined;
  const command = useMemo(() => commandFor(values), [values]);
  const mayAskLess = values.question === "clear" && values.list !== "one";
  const askLess = (): void => {
    work.set({ list: "one" });
    job.start({ ...values, list: "one" });
  };

  return (
    <OptionLabels.Provider value={LABELS}>
      <div class="columns">
        <div class="card" onKeyDown={onEnter(solve)}>
          <Settings form={{ work, failure }}>
            <RunBar job={job} action="Find the rate" onStart={solve} />
            {!failure?.field && <FailureMessage failure={failure} />}
            {failure && failure.status !== OMINO_BAD_INPUT && mayAskLess && (
              <button type="button" onClick={askLess}>
                Try for the rate and one solution
              </button>
            )}
          </Settings>
        </div>
        <div class="stack">
          {finished?.result && (
            <Result
              key={finished}
              coverage={finished.result}
              values={finished.input}
              notes={finished.notes}
              isCurrent={isCurrent}
            />
          )}
          <Command {...command} />
        </div>
      </div>
    </OptionLabels.Provider>
  );
}

export const clearsView = defineView({
  id: "clears",
  title: "Perfect clears",
  purpose: "How often can this Tetris board be cleared, and which solutions should you learn?",
  schema,
  examples,
  Body,
});
