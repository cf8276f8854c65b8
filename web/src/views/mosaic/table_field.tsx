// A palette or a stock: typed, pasted, dropped or opened.
import type { JSX } from "preact";
import { TextField, type Form } from "../../ui/fields";
import { DropZone, OpenButton } from "../../ui/files";
import { FailureMessage } from "../../ui/message";
import type { TableName, Values } from "./values";

const MOST_SHOWN_BYTES = 100_000;

/** Undefined unless the text, saved again, would have the file's very bytes. */
async function editableText(file: File): Promise<string | undefined> {
  if (file.size > MOST_SHOWN_BYTES) return undefined;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await file.arrayBuffer());
  return !text.trim() || text.includes("\0") || text.includes("\ufffd") ? undefined : text;
}

export function takeTable(work: Form<Values>["work"], name: TableName, file: File): void {
  void editableText(file).then((text) =>
    work.set(
      text === undefined ? { [`${name}File`]: file } : { [name]: text, [`${name}File`]: null },
      `open ${file.lastModified}`,
    ),
  );
}

interface Props {
  form: Form<Values>;
  name: TableName;
  label: string;
  placeholder: string;
  hint: string;
}

export function TableField(props: Props): JSX.Element {
  const { form, name, label } = props;
  const { work, failure } = form;
  const file = work.values[`${name}File`];
  const onFile = (given: File): void => takeTable(work, name, given);
  return (
    <DropZone class="table-field" onFile={onFile}>
      {file ? (
        <div>
          <p>
            <b>{label}:</b> {file.name}
          </p>
          {failure?.field === name && <FailureMessage failure={failure} />}
        </div>
      ) : (
        <TextField {...props} rows={6} />
      )}
      <div class="buttons">
        <OpenButton onFile={onFile}>Open a {name} file</OpenButton>
        <button
          type="button"
          aria-disabled={!file && !work.values[name]}
          onClick={() => work.set(file ? { [`${name}File`]: null } : { [name]: "" }, "clear")}
        >
          Clear the {name}
        </button>
      </div>
    </DropZone>
  );
}
