import { choice, flag, text, type Values as ValuesOf } from "../../shell/schema";

const pieceOrNone = choice("", "I", "J", "L", "O", "S", "T", "Z");

export const schema = {
  question: choice("clear", "cover"),
  /** Rows, a field file or a fumen. For a cover it may be several fumens. */
  board: text("XXXXX....X\nXXXXX...XX\nXXXXX..XXX\nXXXXX...XX"),
  page: text(),
  queue: text("*p4"),
  lines: text(),
  list: choice("minimal", "all", "one"),
  mirror: flag(),
  hold: pieceOrNone,
  noHold: flag(),
  hardDrop: flag(),
  rules: choice("guideline", "tetrio", "jstris"),
  save: pieceOrNone,
  preview: text(),
  time: text(),
};

export type Values = ValuesOf<typeof schema>;

/** There is no minimal set for a player who sees only some of the queue. */
export const listingOf = ({ list, preview }: Values): Values["list"] =>
  list === "minimal" && preview.trim() ? "all" : list;
