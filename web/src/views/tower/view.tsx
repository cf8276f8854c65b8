import "./tower.css";
import type { JSX } from "preact";
import { sameValues } from "../../shell/schema";
import { defineView, useOpening, type BodyProps } from "../../shell/view";
import { Command, Saves } from "../../ui/command";
import { FailureMessage, Notes, OptionLabels } from "../../ui/message";
import { onEnter, RunBar } from "../../ui/run_bar";
import { useJob } from "../../worker/use_job";
import { useRecalled } from "../../worker/use_recalled";
import { Answers } from "./answers";
import { commandFor, offersFor } from "./command";
import { examples } from "./examples";
import { Reasons } from "./reasons";
import { schema, type Values } from "./schema";
import { Settings } from "./settings";
import { Theatre } from "./theatre";

const LABELS = { width: "Width", spawn: "Spawn column and gap" };

function Body({ work, isShown }: BodyProps<Values>): JSX.Element {
  const job = useJob("heights");
  const { values } = work;
  const solve = (): void => job.start(values);
  useOpening(work, solve);
  const finished =
    useRecalled(job.finished, ({ input }) => sameValues(input, values)) ?? job.finished;
  const isCurrent = finished && sameValues(finished.input, values);
  const heights = finished?.result;
  const failure = isCurrent ? finished.failure : undefined;

  return (
    <OptionLabels.Provider value={LABELS}>
      <div class={isCurrent ? "parts" : "parts stale"}>
        <div class="asking">
          <div class="card settings" onKeyDown={onEnter(solve)}>
            <Settings form={{ work, failure }}>
              <RunBar job={job} action="Find the heights" onStart={solve} />
              {!failure?.field && <FailureMessage failure={failure} />}
            </Settings>
          </div>
          <Command {...commandFor(values)} />
        </div>
        {heights && <Theatre scene={heights} isShown={isShown} />}
        {heights && (
          <div class="results">
            <div class="card">
              {isCurrent ? (
                <Answers answers={heights.answers} />
              ) : (
                <p class="hint">
                  {job.phase === "idle"
                    ? "The fields have changed, and the pictures are of the tower before that. Find the heights again."
                    : "The rocks are falling…"}
                </p>
              )}
              {isCurrent && (
                <>
                  <FailureMessage failure={heights.shortfall} />
                  <Notes notes={finished.notes} />
                  <Saves label="Save" offers={offersFor(values, !heights.shortfall)} />
                </>
              )}
            </div>
            {isCurrent && <Reasons heights={heights} />}
          </div>
        )}
      </div>
    </OptionLabels.Provider>
  );
}

export const towerView = defineView({
  id: "tower",
  title: "Tower",
  purpose: "Jets push falling rocks left and right. How high is the tower after any number?",
  schema,
  examples,
  Body,
});
