import type { ComponentChildren, JSX } from "preact";
import { TextField, type Form } from "../../ui/fields";
import { grouped } from "../../ui/figures";
import { asText, DropZone, OpenButton } from "../../ui/files";
import { Fold } from "../../ui/fold";
import { FailureMessage } from "../../ui/message";
import { PUZZLE_COUNTS, schema, type Values } from "./schema";

/** A browser is slow to lay out more text than this, so more is kept as a file. */
const MOST_TYPED_JETS = 30_000;
const CHAMBER = ["width", "spawnX", "spawnGap", "pieces", "time"] as const;

function Jets({ form }: { form: Form<Values> }): JSX.Element {
  const { values, set } = form.work;
  const { jetFile } = values;
  const onFile = (file: File): void => set({ jetFile: file });
  const divertLongText = (event: InputEvent): void => {
    if (!event.data || event.data.length <= MOST_TYPED_JETS) return;
    event.preventDefault();
    onFile(new File([event.data], "Pasted jets"));
  };
  return (
    <DropZone class="with-file" onFile={onFile}>
      {jetFile ? (
        <div class="field">
          <b>Jets</b>
          <p class="attached">
            {jetFile.name}: {grouped(jetFile.size)} bytes
          </p>
          <FailureMessage failure={form.failure?.field === "jets" ? form.failure : undefined} />
        </div>
      ) : (
        <div onBeforeInput={divertLongText}>
          <TextField
            form={form}
            name="jets"
            label="Jets"
            rows={2}
            wraps
            placeholder="Paste your < and >"
          />
        </div>
      )}
      <div class="buttons">
        <OpenButton onFile={onFile}>Open jets</OpenButton>
        <button type="button" onClick={() => set(jetFile ? { jetFile: null } : { jets: "" })}>
          {jetFile ? "Remove" : "Clear"}
        </button>
        <span class="hint">or drop a file here</span>
      </div>
    </DropZone>
  );
}

/** `children` start the run. */
export function Settings({
  form,
  children,
}: {
  form: Form<Values>;
  children: ComponentChildren;
}): JSX.Element {
  const { values, set } = form.work;
  const onRocks = asText((pieces) => set({ pieces }));
  const isOwn = CHAMBER.some((name) => values[name] !== schema[name].initial);
  return (
    <>
      <Jets form={form} />
      <TextField
        form={form}
        name="rocks"
        label="How many rocks"
        placeholder={PUZZLE_COUNTS}
        hint="One count or several, of any size: 2022, 10^12, 1e30"
      />
      {children}
      <Fold title="Chamber and rocks" fields={CHAMBER} failure={form.failure} matters={isOwn}>
        <TextField form={form} name="width" label="Width" placeholder="7" inputMode="numeric" />
        <div class="row">
          <TextField
            form={form}
            name="spawnX"
            label="Spawn column"
            placeholder="2"
            inputMode="numeric"
            hint="Empty columns left of a new rock"
          />
          <TextField
            form={form}
            name="spawnGap"
            label="Spawn gap"
            placeholder="3"
            inputMode="numeric"
            hint="Empty rows under it"
          />
        </div>
        <DropZone class="with-file" onFile={onRocks}>
          <TextField
            form={form}
            name="pieces"
            label="Own rocks"
            rows={6}
            placeholder={"###\n.#.\n\n##"}
            hint="Draw them in order, with an empty line between. With none, the puzzle's five fall."
          />
          <div class="buttons">
            <OpenButton onFile={onRocks}>Open rocks</OpenButton>
          </div>
        </DropZone>
        <TextField
          form={form}
          name="time"
          label="Time limit, s"
          placeholder="10"
          inputMode="decimal"
        />
      </Fold>
    </>
  );
}
