import type { JSX } from "preact";
import { text, type Values as ValuesOf } from "../../shell/schema";
import { defineView, useOpening, type BodyProps } from "../../shell/view";
import { Command, option } from "../../ui/command";
import { TextField } from "../../ui/fields";
import { Figures, grouped } from "../../ui/figures";
import { FailureMessage, Notes } from "../../ui/message";
import { RunBar } from "../../ui/run_bar";
import { useJob } from "../../worker/use_job";

const schema = { target: text("10x6"), pieces: text("pentominoes:1"), time: text() };
export type Values = ValuesOf<typeof schema>;

function Body({ work }: BodyProps<Values>): JSX.Element {
  const job = useJob("tile", true);
  const { values } = work;
  const { result, failure, notes } = job.finished ?? {};
  const solve = (): void => job.start(values);
  useOpening(work, solve, Boolean(job.finished));
  const form = { work, failure };
  return (
    <div class="columns">
      <div class="card">
        <TextField form={form} name="target" label="Target" rows={4} />
        <TextField form={form} name="pieces" label="Pieces" />
        <TextField form={form} name="time" label="Time limit, s" inputMode="decimal" />
      </div>
      <div class="stack">
        <div class="card">
          <RunBar job={job} action="Solve" onStart={solve} />
          {!failure?.field && <FailureMessage failure={failure} />}
          {result && <Figures figures={{ Errors: grouped(result.errors) }} />}
          <Notes notes={notes} />
        </div>
        <Command
          words={[
            "tile",
            values.target,
            ...option("--pieces", values.pieces),
            ...option("--time", values.time),
          ]}
        />
      </div>
    </div>
  );
}

export const tileView = defineView({
  id: "tile",
  title: "Tile",
  purpose: "Cover a shape with pieces, pack them, or count the ways.",
  schema,
  examples: [{ title: "Pentominoes", values: {} }],
  Body,
});
