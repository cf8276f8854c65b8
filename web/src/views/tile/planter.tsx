// Makes a random target that the chosen pieces can tile.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Work } from "../../shell/work";
import { TextField } from "../../ui/fields";
import { FailureMessage, Notes } from "../../ui/message";
import { useJob } from "../../worker/use_job";
import type { Planting } from "./previews";
import { NO_START, PLAIN_TARGET, type Values } from "./values";

export function Planter({ work: { values, set } }: { work: Work<Values> }): JSX.Element {
  const [planting, setPlanting] = useState<Planting>({ columns: "40", rows: "30", density: "0.7" });
  const job = useJob("tilePlanted");
  const { result: target, failure, notes } = job.finished ?? {};
  useEffect(() => {
    if (target) set({ ...PLAIN_TARGET, ...NO_START, target });
  }, [target, set]);
  const change = (changes: Partial<Planting>): void => setPlanting({ ...planting, ...changes });
  const form = { work: { values: planting, set: change }, failure };
  const plant = (): void => job.start({ values, planting, seed: Date.now() });
  return (
    <>
      <p class="hint">Your pieces are dropped at random, so a perfect tiling is sure to exist.</p>
      <div class="row">
        <TextField form={form} name="columns" label="Across" inputMode="numeric" />
        <TextField form={form} name="rows" label="Down" inputMode="numeric" />
        <TextField form={form} name="density" label="Density" inputMode="decimal" />
      </div>
      <button aria-busy={job.phase !== "idle"} onClick={plant}>
        Make a random target
      </button>
      {!((failure?.field ?? "") in planting) && <FailureMessage failure={failure} />}
      <Notes notes={notes} />
    </>
  );
}
