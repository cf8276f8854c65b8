// Where a target is typed, pasted or opened.
import type { JSX } from "preact";
import type { Failure } from "../../library/failure";
import type { Work } from "../../shell/work";
import { CheckField, TextField } from "../../ui/fields";
import { OpenButton } from "../../ui/files";
import { Fold } from "../../ui/fold";
import { FailureMessage } from "../../ui/message";
import { Attached } from "./attached";
import { Planter } from "./planter";
import { NO_START, PLAIN_TARGET, schema, type Values } from "./values";

/** A browser lays out a longer text too slowly. */
const LONGEST_SHOWN_TEXT = 20_000;
/** A picture with a longer side is scaled at first, since few want a cell for each pixel. */
const LONGEST_UNSCALED_SIDE = 200;
const SCALED_SIDE = 80;

export async function openTarget({ set }: Work<Values>, targetFile: File): Promise<void> {
  const bitmap = await createImageBitmap(targetFile).catch(() => undefined);
  const { width = 0, height = 0 } = bitmap ?? {};
  bitmap?.close();
  const side = Math.max(width, height);
  const scaled =
    side > LONGEST_UNSCALED_SIDE ? String(Math.ceil((width * SCALED_SIDE) / side)) : "";
  set({ ...PLAIN_TARGET, ...NO_START, targetFile, width: scaled });
}

const ADJUSTMENTS = ["threshold", "width", "height", "leave"] as const;

interface Props {
  work: Work<Values>;
  failure?: Failure;
  isPicture: boolean;
}

export function TargetCard({ work, failure, isPicture }: Props): JSX.Element {
  const { values, set } = work;
  const { target, targetFile } = values;
  const form = { work, failure };
  const isShown = !targetFile && target.length <= LONGEST_SHOWN_TEXT;
  const remove = (): void =>
    set({ ...PLAIN_TARGET, ...NO_START, ...(!targetFile && { target: schema.target.initial }) });
  const takeLongPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= LONGEST_SHOWN_TEXT) return;
    event.preventDefault();
    set({ ...PLAIN_TARGET, ...NO_START, target: pasted });
  };
  const isAdjusted = values.invert || ADJUSTMENTS.some((name) => values[name]);
  const lines = isShown ? target.split("\n").length : 0;

  return (
    <div class="card" onPaste={takeLongPaste}>
      <div class="card-head">
        <h3>What to cover</h3>
        <OpenButton onFile={(file) => void openTarget(work, file)}>Open a target…</OpenButton>
      </div>
      {isShown ? (
        <TextField
          form={form}
          name="target"
          label="Target"
          rows={Math.min(Math.max(lines, 2), 8)}
          hint="A size such as 10x6, rows of # and . or cells from a spreadsheet. You can also drop a picture or a file here."
        />
      ) : (
        <>
          <Attached name={targetFile?.name ?? "A large drawing"} onRemove={remove} />
          {failure?.field === "target" && <FailureMessage failure={failure} />}
        </>
      )}
      <Fold title="Scale, invert, or leave labels" matters={isAdjusted || Boolean(targetFile)}>
        <div class="row">
          <TextField
            form={form}
            name="width"
            label="Scale to width"
            inputMode="numeric"
            placeholder="as it is"
          />
          <TextField
            form={form}
            name="height"
            label="and height"
            inputMode="numeric"
            placeholder="in proportion"
          />
        </div>
        {(targetFile || values.threshold) && (
          <TextField
            form={form}
            name="threshold"
            label="Threshold"
            inputMode="numeric"
            placeholder="128"
            hint="A picture's pixels that are darker than this, from 1 to 255, are the target."
          />
        )}
        <CheckField form={form} name="invert" label="Invert: take the light or empty cells" />
        {(!isPicture || values.leave) && (
          <TextField
            form={form}
            name="leave"
            label="Labels to leave bare"
            placeholder="Mar,14"
            hint="For a table with a label in each cell, such as a calendar. Count also takes Jan..Dec,1..31."
          />
        )}
      </Fold>
      <Fold title="A random target">
        <Planter work={work} />
      </Fold>
    </div>
  );
}
