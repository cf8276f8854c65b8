import type { JSX } from "preact";
import { SelectField, TextField, type Form } from "../../ui/fields";
import { asText, DropZone, OpenButton } from "../../ui/files";
import { Fold } from "../../ui/fold";
import { Notes } from "../../ui/message";
import { AGENTS, RULES, type GameValues, type Values } from "./values";

const POSITION = ["board", "page", "queue", "hold"] as const;
const MORE = ["level", "garbage", "preview", "width", "height", "game"] as const;

export function GameSettings({
  form,
  notes,
}: {
  form: Form<Values>;
  notes: string[];
}): JSX.Element {
  const { work, failure } = form;
  const isSet = (fields: readonly (keyof GameValues)[]): boolean =>
    fields.some((field) => work.values[field]);
  const count = (name: keyof GameValues, label: string, placeholder: string): JSX.Element => (
    <TextField
      form={form}
      name={name}
      label={label}
      placeholder={placeholder}
      inputMode="numeric"
    />
  );
  const openBoard = asText((board) => work.set({ board, page: "" }));
  return (
    <div class="card">
      <SelectField form={form} name="rules" label="Rules" options={RULES} />
      <div class="row">
        {count("lines", "Sprint, lines", "no sprint")}
        {count("seed", "Seed", "1")}
      </div>
      <Fold
        title="Start from a board"
        fields={POSITION}
        failure={failure}
        matters={isSet(POSITION)}
      >
        <DropZone onFile={openBoard}>
          <TextField
            form={form}
            name="board"
            label="Board"
            rows={4}
            hint="Paste a fumen, or type rows with X for a block and . for none."
          />
        </DropZone>
        <OpenButton onFile={openBoard}>Open a board</OpenButton>
        <TextField
          form={form}
          name="queue"
          label="Queue"
          placeholder="random pieces"
          hint="All the pieces in order, such as TISZ."
        />
        <div class="row">
          <TextField form={form} name="hold" label="On hold" placeholder="none" />
          {count("page", "Page of the fumen", "1")}
        </div>
      </Fold>
      <Fold
        title="More settings"
        fields={[...MORE, "agent"]}
        failure={failure}
        matters={isSet(MORE)}
      >
        <SelectField form={form} name="agent" label="Agent for hints and play" options={AGENTS} />
        <div class="row">
          {count("level", "First level", "1")}
          <TextField
            form={form}
            name="garbage"
            label="Garbage, rows a piece"
            placeholder="0"
            inputMode="decimal"
          />
        </div>
        <div class="row">
          {count("width", "Width", "10")}
          {count("height", "Height", "as the rules say")}
        </div>
        <div class="row">
          {count("preview", "Previews", "as the rules say")}
          {count("game", "Game of the seed", "0")}
        </div>
      </Fold>
      <Notes notes={notes} />
    </div>
  );
}
