// A mosaic in words and figures, with what is proved of it.
import type { JSX } from "preact";
import { counted, Figures, grouped } from "../../ui/figures";
import { hasPrices, priceText, type Report } from "./report";

const CM_PER_STUD = 0.8;

function verdictOf({ missing, lower_bound: bound }: Report): string {
  if (!missing) return "Every cell is covered.";
  const bare = counted(missing, "bare cell");
  if (bound === missing) return `${bare}, and no mosaic of these pieces has fewer.`;
  return bound ? `${bare}. At least ${grouped(bound)} must stay bare.` : `${bare}.`;
}

function priceProof(report: Report): string {
  const { price, price_bound: bound } = report;
  if (bound === price)
    return `No layout of these colours ${hasPrices(report) ? "is cheaper" : "has fewer pieces"}.`;
  if (!bound) return "";
  return hasPrices(report)
    ? `These colours cost at least ${priceText(bound)}.`
    : `These colours need at least ${counted(bound, "piece")}.`;
}

/** The bound is rounded down, so as to claim no more than is proved. */
const colorProof = ({ color_error_bound: bound = 0 }: Report): string =>
  `No poster has a colour error below ${(Math.floor(100 * bound) / 100).toFixed(2)}.`;

const ENDINGS: Record<Report["stopped"], string> = {
  optimal: "It is proved the best.",
  stalled: "The search has nothing left to try.",
  work: "A longer search may do better.",
  time: "A longer search may do better.",
  interrupt:
    "This is the best that it had when you stopped it. The command would go on, and may do better.",
};

export function Summary({ report }: { report: Report }): JSX.Element {
  const { width, height, missing, pieces } = report;
  const isPoster = report.mode === "poster";
  const centimetres = (cells: number): string => (cells * CM_PER_STUD).toFixed(1);
  const proof = pieces ? (isPoster ? colorProof : priceProof)(report) : "";
  const posterPrice = isPoster && hasPrices(report) ? priceProof(report) : "";
  const figures = {
    Size: `${width} × ${height}`,
    "When built": !isPoster && `${centimetres(width)} × ${centimetres(height)} cm`,
    Pieces: grouped(pieces),
    Price: hasPrices(report) && priceText(report.price),
    "Colour error": pieces > 0 && report.color_error.toFixed(2),
    "Bare cells": missing > 0 && grouped(missing),
  };
  return (
    <>
      <Figures figures={figures} />
      <p role="status">
        <b class={missing ? "" : "good"}>{verdictOf(report)}</b> {proof} {posterPrice}{" "}
        {!(report.stopped === "optimal" && !isPoster) && ENDINGS[report.stopped]}
      </p>
    </>
  );
}
