import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { CheckField, Segments, SelectField, TextField, type Form } from "../../ui/fields";
import { Fold } from "../../ui/fold";
import { FailureMessage } from "../../ui/message";
import { TableField } from "./table_field";
import { PRICED_PLATES, tableOf, type Values } from "./values";

interface Props {
  form: Form<Values>;
}

type Presets = Record<string, Partial<Values>>;

const SIZES: Presets = {
  "32 × 32": { width: "32", height: "32" },
  "48 × 48": { width: "48", height: "48" },
  "64 × 48": { width: "64", height: "48" },
  "Any shape": { height: "" },
};

const PIECES: Presets = {
  "The usual": { pieces: "" },
  "Plates with prices": { pieces: PRICED_PLATES },
  "Only 1x1": { pieces: "1x1" },
  Dominoes: { pieces: "1x2" },
  Pentominoes: { pieces: "pentominoes" },
};

const KINDS = {
  bricks: "Each stud has its nearest colour, with as few or as cheap plates as can be.",
  poster: "Each piece takes the one colour that suits it, and the pieces follow the picture.",
};

function Chips({ form, label, presets }: Props & { label: string; presets: Presets }): JSX.Element {
  const { values, set } = form.work;
  const holds = (preset: Partial<Values>): boolean =>
    Object.entries(preset).every(([name, value]) => values[name as keyof Values] === value);
  return (
    <div class="buttons chips" role="group" aria-label={label}>
      {Object.entries(presets).map(([title, preset]) => (
        <button
          key={title}
          type="button"
          aria-pressed={holds(preset)}
          onClick={() => set(preset, title)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

function Contrast({ form: { work, failure } }: Props): JSX.Element {
  const id = useId();
  return (
    <div class="field contrast">
      <label for={id}>Contrast</label>
      <input
        id={id}
        type="range"
        min={0.5}
        max={2.5}
        step={0.05}
        value={work.values.contrast}
        onInput={(event) => work.set({ contrast: event.currentTarget.value })}
      />
      <span aria-hidden="true">× {work.values.contrast}</span>
      {failure?.field === "contrast" && <FailureMessage failure={failure} />}
    </div>
  );
}

function ColorList({ form }: Props): JSX.Element {
  const { values, set } = form.work;
  const add = (color: string): void =>
    set({ colorList: [values.colorList.trim(), color].filter(Boolean).join(", ") });
  return (
    <>
      <TextField
        form={form}
        name="colorList"
        label="Your colours"
        hint="Names such as Dark Red, or values such as #ff8000, with commas between."
      />
      <label class="check">
        <input type="color" value="#ff8000" onChange={(event) => add(event.currentTarget.value)} />
        Pick one to add
      </label>
    </>
  );
}

function Colors({ form }: Props): JSX.Element {
  const { values } = form.work;
  const sources = {
    usual: tableOf(values, "stock") ? "Those of my stock" : "LEGO’s common colours",
    count: "Taken from the picture",
    list: "My own list",
    table: "A palette file",
  };
  return (
    <>
      <div class="row uneven">
        <SelectField form={form} name="colors" label="Colours" options={sources} />
        <TextField
          form={form}
          name="maxColors"
          label="At most"
          placeholder="all"
          inputMode="numeric"
        />
      </div>
      {values.colors === "count" && (
        <TextField form={form} name="colorCount" label="How many colours" inputMode="numeric" />
      )}
      {values.colors === "list" && <ColorList form={form} />}
      {values.colors === "table" && (
        <TableField
          form={form}
          name="palette"
          label="Palette"
          placeholder={"name,color\nSnow,#ffffff\nInk,#1b2a34"}
          hint="A row for each colour. Type, paste or drop it."
        />
      )}
      <Contrast form={form} />
      <CheckField form={form} name="dither" label="Dither: mix colours for smoother shades" />
    </>
  );
}

export function Settings({ form }: Props): JSX.Element {
  const { work, failure } = form;
  const { values } = work;
  const hasStock = Boolean(tableOf(values, "stock"));
  const isPoster = values.kind === "poster";
  const unit = isPoster ? "cells" : "studs";
  const usualPieces = hasStock
    ? "those of my stock"
    : isPoster
      ? "tetrominoes"
      : "the common plates";
  return (
    <div class="card settings">
      <Segments
        label="Kind of mosaic"
        options={{ bricks: "Bricks", poster: "Poster" }}
        value={values.kind}
        onChange={(kind) => work.set({ kind })}
      />
      <p class="hint">{KINDS[values.kind]}</p>
      <div class="row">
        <TextField form={form} name="width" label={`Width, ${unit}`} inputMode="numeric" />
        <TextField
          form={form}
          name="height"
          label={`Height, ${unit}`}
          placeholder="as the picture"
          inputMode="numeric"
        />
      </div>
      <Chips form={form} label="Sizes" presets={SIZES} />
      <Colors form={form} />
      <Fold
        title="Pieces and prices"
        fields={["pieces"]}
        failure={failure}
        matters={Boolean(values.pieces)}
      >
        <Chips form={form} label="Sets of pieces" presets={PIECES} />
        <TextField
          form={form}
          name="pieces"
          label="Pieces"
          placeholder={usualPieces}
          rows={3}
          wraps
          hint="1x1@0.04,2x4:30@0.12 means 1x1 at 0.04 each, and up to thirty 2x4 at 0.12."
        />
      </Fold>
      <Fold
        title="Use the bricks that I have"
        fields={["stock"]}
        failure={failure}
        matters={hasStock}
      >
        <TableField
          form={form}
          name="stock"
          label="Stock"
          placeholder={"color,piece,count,price\nBlack,2x4,10,0\nBlack,2x4,,0.11\nRed,1x1,250,0.04"}
          hint="Only these are used. A blank count means no limit, and prices may be left out. Type it, paste it from a spreadsheet, or drop a CSV file."
        />
      </Fold>
      <Fold title="More" fields={["seed"]} failure={failure} matters={Boolean(values.seed)}>
        <TextField
          form={form}
          name="seed"
          label="Seed"
          placeholder="1"
          inputMode="numeric"
          hint="Another number may lay the pieces another way."
        />
      </Fold>
    </div>
  );
}
