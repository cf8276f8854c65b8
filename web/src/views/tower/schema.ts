import { attachment, text, type Values as ValuesOf } from "../../shell/schema";

/** The counts that the puzzle asks for. */
export const PUZZLE_COUNTS = "2022, 10^12";

export const schema = {
  jets: text(">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>"),
  /** Takes the place of `jets`. */
  jetFile: attachment(),
  rocks: text(PUZZLE_COUNTS),
  width: text("7"),
  spawnX: text("2"),
  spawnGap: text("3"),
  pieces: text(),
  time: text(),
};

export type Values = ValuesOf<typeof schema>;

/** A comma without a space after it may be meant as in 1,000, so the library gets to refuse it. */
export function countsIn(typed: string): string[] {
  const counts = typed
    .split(/,\s|,$|;/)
    .map((count) => count.trim())
    .filter(Boolean);
  return counts.length ? counts : countsIn(PUZZLE_COUNTS);
}
