import type { JSX } from "preact";
import { Blocks } from "./blocks";

const ICONS: Record<string, string[] | undefined> = {
  I: ["IIII"],
  J: ["J..", "JJJ"],
  L: ["..L", "LLL"],
  O: ["OO", "OO"],
  S: [".SS", "SS."],
  T: [".T.", "TTT"],
  Z: ["ZZ.", ".ZZ"],
};

/** A piece in the middle of 4 by 2 cells, which are 2.4em wide unless a style says more. Without a
 * piece's letter it is an empty box of that size. */
export function PieceIcon({ piece }: { piece: string }): JSX.Element {
  const rows = ICONS[piece] ?? [];
  const box = [(rows[0]?.length ?? 0) / 2 - 2, rows.length / 2 - 1, 4, 2];
  return (
    <svg class="piece-icon" role="img" aria-label={piece || "none"} viewBox={box.join(" ")}>
      <Blocks rows={rows} />
    </svg>
  );
}
