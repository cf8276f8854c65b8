// Where pieces are typed, picked, drawn or opened, and given counts and prices.
import type { JSX } from "preact";
import type { Failure } from "../../library/failure";
import type { Work } from "../../shell/work";
import { CheckField, TextField } from "../../ui/fields";
import { grouped } from "../../ui/figures";
import { DropZone, OpenButton } from "../../ui/files";
import { Fold } from "../../ui/fold";
import { Attached } from "./attached";
import { MOST_EDITED_KINDS, type Item } from "./items";
import { Palette } from "./palette";
import { PieceDrawer } from "./piece_drawer";
import { PieceIcon } from "./piece_icon";
import type { Problem } from "./use_problem";
import type { Values } from "./values";

interface TableProps {
  items: Item[];
  /** What an empty count means. */
  noCount: string;
  onEdit: Problem["editItems"];
}

function ItemTable({ items, noCount, onEdit }: TableProps): JSX.Element {
  const box = (item: Item, row: number, term: "count" | "price"): JSX.Element => (
    <input
      type="text"
      aria-label={`${term === "count" ? "Count" : "Price"} of ${item.name}`}
      placeholder={term === "count" ? noCount : "1"}
      inputMode="decimal"
      value={item[term]}
      onInput={({ currentTarget: { value } }) => {
        // In a list, a comma would start another piece.
        const typed = value.replaceAll(",", term === "price" ? "." : "");
        onEdit(items.with(row, { ...item, [term]: typed }), `${term} ${row}`);
      }}
    />
  );
  return (
    <table class="items">
      <thead>
        <tr>
          <th>Piece</th>
          <th>Count</th>
          <th>Price</th>
          <th>
            <span class="unseen">Remove</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {items.map((item, row) => (
          <tr key={row}>
            <th scope="row">
              <PieceIcon {...item} /> {item.name}
            </th>
            <td>{box(item, row, "count")}</td>
            <td>{box(item, row, "price")}</td>
            <td>
              <button
                aria-label={`Remove ${item.name}`}
                onClick={() => onEdit(items.toSpliced(row, 1))}
              >
                ×
              </button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const NO_PIECES = { pieces: "", drawn: "", piecesFile: null, forbid: "" };

interface Props {
  work: Work<Values>;
  problem: Problem;
  failure?: Failure;
}

export function PiecesCard({ work, problem, failure }: Props): JSX.Element {
  const { values, set } = work;
  const { kinds, items, editItems } = problem;
  const form = { work, failure };
  const packs = values.job === "pack" || (values.job === "count" && values.packings);
  const open = (piecesFile: File): void => set({ ...NO_PIECES, piecesFile });

  return (
    <DropZone class="card" onFile={open}>
      <div class="card-head">
        <h3>With what</h3>
        <OpenButton onFile={open}>Open pieces…</OpenButton>
      </div>
      <div class="chosen" role="img" aria-label={`${grouped(kinds.length)} kinds of piece`}>
        {kinds.slice(0, MOST_EDITED_KINDS).map(({ name, shapes, color }) => (
          <PieceIcon key={name} drawing={shapes[0] ?? ""} color={color} />
        ))}
        {kinds.length > MOST_EDITED_KINDS &&
          `and ${grouped(kinds.length - MOST_EDITED_KINDS)} more`}
      </div>
      <TextField
        form={form}
        name="pieces"
        label="Pieces"
        placeholder="tetrominoes, 2x3:4, L5@1.5"
        hint="Pick them below, or type: T:2 is two T pieces, and 2x3@5 has a price of 5."
      />
      {values.piecesFile && (
        <Attached name={values.piecesFile.name} onRemove={() => set({ piecesFile: null })} />
      )}
      <div class="row">
        <CheckField form={form} name="rotate" label="They may turn" />
        <CheckField form={form} name="flip" label="They may flip" />
      </div>
      <Fold title="Pick pieces">
        <Palette
          items={items}
          onItems={editItems}
          onSet={(pieces) => set({ ...NO_PIECES, pieces })}
        />
      </Fold>
      <Fold
        title="Draw a piece"
        matters={Boolean(values.sketch || failure?.message.includes("drawn.txt"))}
      >
        <PieceDrawer work={work} nextName={`own${kinds.length + 1}`} />
        <TextField form={form} name="drawn" label="Drawn pieces, as text" rows={5} />
      </Fold>
      <Fold title="Counts and prices">
        {items && <ItemTable items={items} noCount={packs ? "1" : "any"} onEdit={editItems} />}
        <p class="hint">
          {items
            ? `A count of 5 means ${packs && !values.best ? "exactly" : "at most"} 5, and 2..5 from 2 to 5.`
            : "For this set, type them in the list above."}
        </p>
      </Fold>
    </DropZone>
  );
}
