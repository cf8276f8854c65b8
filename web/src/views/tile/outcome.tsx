// What a run has found: in words, in figures, and as files.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Failure } from "../../library/failure";
import { resultOf, Saves, type Offer } from "../../ui/command";
import { Figures, grouped } from "../../ui/figures";
import { FailureMessage, Message } from "../../ui/message";
import type { Answer, Copies, Count } from "./answers";
import type { Kind } from "./board";
import { MOST_EDITED_KINDS } from "./items";
import { NumberBox } from "./number_box";
import { PieceIcon } from "./piece_icon";
import type { Solver } from "./use_solver";
import type { Values } from "./values";
import { countText, priceText, verdictOn, verdictOnCount, type Verdict } from "./verdicts";

interface Props {
  values: Values;
  solver: Solver;
}

const kindsIn = (answer?: Answer): Kind[] => answer?.tiling?.board.laid?.kinds ?? [];
const hasPrices = (answer?: Answer): boolean => kindsIn(answer).some(({ price }) => price !== 1);

function verdictOf({ values, solver: { answer, count } }: Props): Verdict | undefined {
  if (values.job === "count") return count && verdictOnCount(count, values);
  return answer && verdictOn(answer, values, hasPrices(answer));
}

/** The question that a user would ask next. */
function nextStep({ values, solver }: Props): [string, Partial<Values>] | undefined {
  const { answer, count } = solver;
  if (count?.total === "0")
    return ["Show why", values.packings ? { job: "pack" } : { job: "tile", exact: false }];
  if (values.job === "pack")
    return answer?.refusal && !values.best && !values.smallest
      ? ["Pack what is worth most", { best: true }]
      : undefined;
  if (values.job !== "tile" || !answer) return undefined;
  if (answer.refusal) return values.exact ? ["Show the best cover", { exact: false }] : undefined;
  if (values.mix) return ["Mix again", { seed: String(BigInt(values.seed.trim() || 1) + 1n) }];
  const isCountable = !answer.report.errors && (answer.report.target_cells ?? 0) <= 150;
  return isCountable ? ["See all solutions", { job: "count", packings: false }] : undefined;
}

/** `idle` is what it says while there is no verdict. */
export function Headline({ idle, ...props }: Props & { idle: string }): JSX.Element {
  const { solver } = props;
  const verdict = verdictOf(props);
  const step = nextStep(props);
  const words = useRef<HTMLParagraphElement>(null);
  const take = (changes: Partial<Values>): void => {
    // The button is about to go.
    words.current?.focus({ preventScroll: true });
    solver.solve(changes);
  };
  return (
    <div class="headline">
      <p role="status" ref={words} tabIndex={-1}>
        {verdict ? (
          <span class={`verdict ${verdict.isGood ? "good" : ""}`}>{verdict.headline} </span>
        ) : (
          <span class="idle">{solver.phase === "idle" ? idle : "Searching…"}</span>
        )}
        <Message text={verdict?.remarks.filter(Boolean).join(" ") ?? ""} />
      </p>
      {step && <button onClick={() => take(step[1])}>{step[0]}</button>}
    </div>
  );
}

export function Stepper({ solver }: Pick<Props, "solver">): JSX.Element | null {
  const { answer, count, wanted, nth, stepTo } = solver;
  if (!answer || (nth === 1 && !answer.tiling)) return null;
  const isPastEnd = !answer.tiling && !answer.refusal;
  const last = Math.min(Number(count?.total ?? (isPastEnd ? nth : Infinity)), 1e9);
  return (
    <div class="buttons stepper" role="group" aria-label="Solutions">
      <button
        aria-label="Previous"
        aria-disabled={wanted <= 1}
        onClick={() => wanted > 1 && stepTo(wanted - 1)}
      >
        ‹
      </button>
      <NumberBox label="Solution" value={wanted} most={last} onChange={stepTo} />
      <button
        aria-label="Next"
        aria-disabled={wanted >= last}
        onClick={() => wanted < last && stepTo(wanted + 1)}
      >
        ›
      </button>
      {!answer.tiling && (
        <span class="hint">{isPastEnd ? "There are fewer." : "Not reached."}</span>
      )}
    </div>
  );
}

function Parts(props: { label: string; copies?: Copies[]; kinds: Kind[] }): JSX.Element | null {
  const { label, copies = [], kinds } = props;
  if (!copies.length || copies.length > MOST_EDITED_KINDS) return null;
  return (
    <div class="parts">
      <span>{label}</span>
      <ul aria-label={label}>
        {copies.map(({ piece, count }) => {
          const kind = kinds.find(({ name }) => name === piece);
          return (
            <li key={piece}>
              {kind && <PieceIcon drawing={kind.shapes[0] ?? ""} color={kind.color} />}
              {piece}
              {count > 1 && <b> ×{grouped(count)}</b>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

const MOST_SHOWN_BOARDS = 1000;

function Boards({ boards = [], onPick }: Count & { onPick: (leave: string) => void }): JSX.Element {
  return (
    <div class="tray boards" role="group" aria-label="The count of each board">
      {boards.slice(0, MOST_SHOWN_BOARDS).map(({ leave, count }) => (
        <button key={leave.join()} onClick={() => onPick(leave.join())}>
          {leave.join(" ")} <b>{countText(count)}</b>
        </button>
      ))}
    </div>
  );
}

function offersOf(answer?: Answer, count?: Count): Offer[] {
  const snapshot = answer?.tiling?.snapshot;
  const offers: Offer[] = snapshot
    ? ["png", "svg", "csv", "json", "txt", "parts"].map((format) => ({
        name: format === "parts" ? "parts.csv" : `tiling.${format}`,
        content: () => resultOf("tileFile", { snapshot, format }),
      }))
    : [];
  const lines = count?.total
    ? [count.total]
    : count?.boards?.map((board) => `${board.leave.join()}\t${board.count}`);
  return lines
    ? [...offers, { name: "count.txt", content: () => `${lines.join("\n")}\n` }]
    : offers;
}

export function Details({ values, solver, failure }: Props & { failure?: Failure }): JSX.Element {
  const { answer, count } = solver;
  const report = answer?.tiling ? answer.report : {};
  const number = (value?: number): string | undefined =>
    value === undefined ? value : grouped(value);
  const tiles = values.job === "tile";
  const figures = {
    Solutions: count?.total && countText(count.total),
    Errors: tiles && number(report.errors),
    "Lower bound": tiles && Boolean(report.errors) && number(report.lower_bound),
    Cells: tiles && number(report.target_cells),
    Pieces: number(report.pieces),
    "Bare cells": number(report.bare),
    Price: hasPrices(answer) && priceText(report.price ?? 0),
    Time: values.job !== "count" && report.seconds?.toFixed(2).concat(" s"),
  };
  return (
    <>
      <FailureMessage failure={failure} />
      {(answer?.tiling ?? count?.total) && <Figures figures={figures} />}
      {count?.boards && (
        <Boards boards={count.boards} onPick={(leave) => solver.solve({ leave })} />
      )}
      <Parts label="Used" copies={report.used} kinds={kindsIn(answer)} />
      <Parts label="Left over" copies={report.left_over} kinds={kindsIn(answer)} />
      <Saves label="Save" offers={offersOf(answer, count)} />
    </>
  );
}
