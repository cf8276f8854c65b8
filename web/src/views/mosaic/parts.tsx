// The parts of a mosaic by colour, and what its stock lacks.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted, grouped } from "../../ui/figures";
import { byColor, hasPrices, priceOf, priceText, type Part, type Report } from "./report";

const ROWS_AT_FIRST = 24;

const total = (parts: Part[], amount: (part: Part) => number): number =>
  parts.reduce((sum, part) => sum + amount(part), 0);

interface TableProps {
  label: string;
  parts: Part[];
  /** With the colours' numbers, as in the instructions. */
  isNumbered?: boolean;
  isPriced?: boolean;
}

function PartsTable({ label, parts, isNumbered, isPriced }: TableProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const colors = byColor(parts);
  return (
    <>
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">Colour</th>
            <th scope="col">Pieces</th>
            <th scope="col" class="amount">
              In all
            </th>
            {isPriced && (
              <th scope="col" class="amount">
                Price
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {(showsAll ? colors : colors.slice(0, ROWS_AT_FIRST)).map((row, i) => (
            <tr key={row.color}>
              <th scope="row">
                <div>
                  {isNumbered && <span class="key">{i + 1}</span>}
                  <span class="swatch" style={{ background: row.color }} />
                  {row.name ?? row.color}
                </div>
              </th>
              <td>
                {row.parts.map(({ piece, count }) => (
                  <span key={piece} class="part">
                    <b>{grouped(count)}</b> of {piece}{" "}
                  </span>
                ))}
              </td>
              <td class="amount">{grouped(total(row.parts, ({ count }) => count))}</td>
              {isPriced && <td class="amount">{priceText(total(row.parts, priceOf))}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {colors.length > ROWS_AT_FIRST && (
        <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${colors.length} colours`}
        </button>
      )}
    </>
  );
}

export function Parts({ report }: { report: Report }): JSX.Element {
  const { used, lacking, stand_ins: standIns } = report;
  const replaced = standIns.map(
    ({ color, name = color, cells }) => `${name} on ${counted(cells, "cell")}`,
  );
  return (
    <>
      {lacking.length > 0 && (
        <>
          <h3>What is lacking</h3>
          <p class="hint">These would cover the bare cells, which have red rings.</p>
          <PartsTable label="What is lacking" parts={lacking} />
        </>
      )}
      <h3>
        {counted(report.pieces, "part")} in {counted(byColor(used).length, "colour")}
      </h3>
      {replaced.length > 0 && <p class="hint">Other colours stand in for {replaced.join(", ")}.</p>}
      {used.length > 0 && (
        <PartsTable label="Parts" parts={used} isNumbered isPriced={hasPrices(report)} />
      )}
    </>
  );
}
