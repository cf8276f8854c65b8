import type { ComponentChildren, JSX } from "preact";
import { CheckField, Segments, SelectField, TextField, type Form } from "../../ui/fields";
import { Fold } from "../../ui/fold";
import { BoardField } from "./board_field";
import { listingOf, schema, type Values } from "./schema";

const QUESTIONS = { clear: "Clear a board", cover: "Build a set-up" };
const LISTS = { minimal: "The fewest to learn", all: "All solutions", one: "One (quickest)" };
const RULES = { guideline: "Guideline (SRS)", tetrio: "TETR.IO", jstris: "Jstris" };
const PIECES = { "": "None", I: "I", J: "J", L: "L", O: "O", S: "S", T: "T", Z: "Z" };
const FOLDED = ["hold", "noHold", "hardDrop", "rules", "save", "preview", "time"] as const;

const PATTERNS = {
  TIJL: "just these pieces, in this order",
  "*p4": "any 4 different pieces, as a new bag deals them",
  "*p7": "a whole bag, in every order",
  "T,*p3": "a T, and then 3 of a new bag",
  "[SZ]!,*": "S and Z in both orders, and then any piece",
  "[^T]p3": "3 different pieces, but no T",
};

function Patterns(): JSX.Element {
  return (
    <dl class="patterns">
      {Object.entries(PATTERNS).map(([pattern, meaning]) => (
        <div key={pattern}>
          <dt>
            <code>{pattern}</code>
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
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
  const isClear = values.question === "clear";
  const isOwn = FOLDED.some((name) => values[name] !== schema[name].initial);
  const listHint =
    listingOf(values) !== values.list && "With previews, it shows all those of one best play.";
  return (
    <>
      <Segments
        label="Question"
        options={QUESTIONS}
        value={values.question}
        onChange={(question) => set({ question })}
      />
      <BoardField form={form} />
      <div class="row">
        <TextField form={form} name="queue" label="Queue" placeholder="*p7 or TIJLO" />
        {isClear && (
          <TextField form={form} name="lines" label="Lines" placeholder="4" inputMode="numeric" />
        )}
      </div>
      {children}
      {isClear ? (
        <SelectField form={form} name="list" label="Solutions" options={LISTS} hint={listHint} />
      ) : (
        <CheckField form={form} name="mirror" label="Its mirror image will do too" />
      )}
      <Fold title="How to write a queue">
        <Patterns />
      </Fold>
      <Fold title="Hold, rules and previews" fields={FOLDED} failure={form.failure} matters={isOwn}>
        <div class="row">
          <SelectField form={form} name="hold" label="On hold" options={PIECES} />
          <SelectField form={form} name="rules" label="Rules" options={RULES} />
        </div>
        <div>
          <CheckField form={form} name="noHold" label="Never use hold" />
          <CheckField form={form} name="hardDrop" label="Hard drops only: no tucks or spins" />
        </div>
        {isClear && (
          <div class="row">
            <SelectField
              form={form}
              name="save"
              label="Piece to save"
              options={PIECES}
              hint="It must be left for the next clear"
            />
            <TextField
              form={form}
              name="preview"
              label="Previews"
              placeholder="all"
              inputMode="numeric"
              hint="How many next pieces you see"
            />
          </div>
        )}
        <TextField
          form={form}
          name="time"
          label="Time limit, s"
          placeholder="none"
          inputMode="decimal"
        />
      </Fold>
    </>
  );
}
