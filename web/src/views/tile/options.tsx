// The options of each job, and those that few need.
import type { JSX } from "preact";
import type { Failure } from "../../library/failure";
import type { Work } from "../../shell/work";
import { CheckField, TextField } from "../../ui/fields";
import { OpenButton } from "../../ui/files";
import { Fold } from "../../ui/fold";
import { FailureMessage } from "../../ui/message";
import { Attached } from "./attached";
import { NO_START, type Values } from "./values";

interface Props {
  work: Work<Values>;
  failure?: Failure;
}

export function JobOptions({ work }: Props): JSX.Element {
  const form = { work };
  const { job, smallest } = work.values;
  return (
    <div class="job-options">
      {job === "tile" && (
        <>
          <CheckField form={form} name="overhang" label="Pieces may stick out" />
          <CheckField form={form} name="exact" label="Only a perfect tiling" />
          <CheckField form={form} name="mix" label="Mix, as for a floor" />
        </>
      )}
      {job === "pack" && (
        <>
          <CheckField form={form} name="smallest" label="Find the smallest rectangle" />
          {!smallest && <CheckField form={form} name="best" label="Take what is worth most" />}
        </>
      )}
      {job === "count" && (
        <>
          <CheckField form={form} name="unique" label="Turned and mirrored are the same" />
          <CheckField form={form} name="packings" label="Count packings: cells may stay bare" />
        </>
      )}
    </div>
  );
}

export function MoreOptions({ work, failure }: Props): JSX.Element {
  const { values, set } = work;
  const form = { work, failure };
  const matters = Boolean(failure ?? values.startFile ?? (values.forbid || values.time));
  return (
    <div class="card">
      <Fold title="More options" matters={matters}>
        <div class="row">
          <TextField
            form={form}
            name="time"
            label="Time limit, s"
            inputMode="decimal"
            placeholder="automatic"
          />
          <TextField form={form} name="seed" label="Seed" inputMode="numeric" placeholder="1" />
        </div>
        <TextField form={form} name="forbid" label="Pieces to leave out" placeholder="O,I" />
        {values.startFile && (
          <Attached name={values.startFile.name} onRemove={() => set(NO_START)} />
        )}
        <OpenButton onFile={(startFile) => set({ ...NO_START, startFile })}>
          Open pieces that already lie…
        </OpenButton>
        <p class="hint">A saved tiling.csv, or a grid with a letter for each piece.</p>
      </Fold>
    </div>
  );
}

/** The pieces that were laid by hand have no field, so their failure stands by the picture. */
export function StartFailure({ work, failure }: Props): JSX.Element | null {
  if (!failure) return null;
  return (
    <div class="buttons">
      <FailureMessage
        failure={{
          ...failure,
          message: `The laid pieces do not suit this problem (${failure.message}).`,
        }}
      />
      <button onClick={() => work.set(NO_START)}>Lift the laid pieces</button>
    </div>
  );
}
