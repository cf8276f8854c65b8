// An answer in plain words.
import { counted, grouped } from "../../ui/figures";
import type { Answer, Count, Report } from "./answers";
import type { Values } from "./values";

export interface Verdict {
  headline: string;
  isGood?: boolean;
  /** These may hold the library's messages. */
  remarks: (string | false | null | undefined)[];
}

export const priceText = (price: number): string =>
  price.toLocaleString("en-US", { maximumFractionDigits: 4 });

const ENDINGS: Record<string, string | undefined> = {
  interrupt: "You stopped it, and this is the best so far.",
  time: "The time ran out. A longer time limit may do better.",
  stalled: "The search stalled. With a time limit it goes on for that long.",
};

function ofTiling(report: Report, values: Values, hasPrices: boolean): Verdict {
  const { errors = 0, missing = 0, excess = 0, lower_bound: bound = 0 } = report;
  const { price = 0, price_bound: cheapest = 0 } = report;
  if (!report.target_cells && !report.pieces)
    return { headline: "The target has no cells to cover.", remarks: [] };
  const showsPrice = hasPrices && !values.mix;
  const faults = [
    missing && `${counted(missing, "cell")} left bare (○)`,
    excess && `${counted(excess, "cell")} covered outside the target (×)`,
  ];
  const isSettled = report.optimal && (!showsPrice || price === cheapest);
  return {
    headline: errors ? `${faults.filter(Boolean).join(", and ")}.` : "A perfect tiling.",
    isGood: !errors,
    remarks: [
      errors > 0 &&
        (report.optimal
          ? "No tiling has fewer errors."
          : bound
            ? `Every tiling has ${grouped(bound)} or more errors.`
            : "A perfect tiling is not ruled out."),
      report.bound_reason && `Why none is perfect: ${report.bound_reason}.`,
      showsPrice &&
        (price === cheapest
          ? "None as good is cheaper."
          : `None as good costs less than ${priceText(cheapest)}.`),
      (!isSettled || report.stopped === "interrupt") && ENDINGS[report.stopped ?? ""],
    ],
  };
}

function ofPacking(report: Report, { best, smallest }: Values): Verdict {
  const { width = 0, height = 0, price = 0, price_bound: dearest = 0, optimal } = report;
  const ending = !optimal && ENDINGS[report.stopped ?? ""];
  if (smallest) {
    const bound = optimal ? "No smaller rectangle holds them." : "Some smaller ones are undecided.";
    return { headline: `They fit ${width} × ${height}.`, isGood: true, remarks: [bound, ending] };
  }
  if (!best) return { headline: "All the pieces fit.", isGood: true, remarks: [] };
  const bound = `No selection that fits is worth more${optimal ? "" : ` than ${priceText(dearest)}`}.`;
  return {
    headline: `These are worth ${priceText(price)}.`,
    isGood: true,
    remarks: [bound, ending],
  };
}

const sentence = (reason: string): string =>
  reason && `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;

export function verdictOn(
  { report, refusal }: Answer,
  values: Values,
  hasPrices: boolean,
): Verdict {
  const packs = values.job === "pack";
  if (!refusal) return packs ? ofPacking(report, values) : ofTiling(report, values, hasPrices);
  const no = packs ? "The pieces do not fit." : "There is no solution.";
  return {
    headline: refusal.isProved ? no : "Undecided: none was found, and none was ruled out.",
    remarks: [sentence(refusal.reason)],
  };
}

/** Longer counts are cut short on the screen. */
const MOST_DIGITS = 45;

export const countText = (digits: string): string =>
  digits.length <= MOST_DIGITS
    ? grouped(BigInt(digits))
    : `about ${digits.charAt(0)}.${digits.slice(1, 4)} × 10^${digits.length - 1}`;

export function verdictOnCount({ total, boards, refusal }: Count, { unique }: Values): Verdict {
  if (boards) return { headline: `${counted(boards.length, "board")}.`, isGood: true, remarks: [] };
  if (!total)
    return { headline: "There is no count yet.", remarks: [sentence(refusal?.reason ?? "")] };
  if (total === "0") return { headline: "There is no solution.", remarks: [] };
  return {
    headline: total === "1" ? "There is one solution." : `There are ${countText(total)} solutions.`,
    isGood: true,
    remarks: [unique && "Turned and mirrored copies count as one."],
  };
}
