// What the view's work is made of, and how the command and the library are given it.
import {
  attachment,
  choice,
  flag,
  isSameValue,
  text,
  type Values as ValuesOf,
} from "../../shell/schema";

export const schema = {
  job: choice("tile", "pack", "count"),
  /** A size, a drawing, or the text of a file. A `targetFile` wins over it. */
  target: text("10x6"),
  targetFile: attachment(),
  invert: flag(),
  threshold: text(),
  width: text(),
  height: text(),
  leave: text(),
  /** The set is those of the list, those that are drawn, and those of the file. */
  pieces: text("pentominoes:1"),
  drawn: text(),
  piecesFile: attachment(),
  /** The piece that is being drawn, and is not in the set yet. */
  sketch: text(),
  sketchName: text(),
  sketchCount: text(),
  forbid: text(),
  rotate: flag(true),
  flip: flag(true),
  /** The pieces that were laid by hand, as a tiling's file. */
  start: text(),
  startFile: attachment(),
  overhang: flag(true),
  exact: flag(),
  mix: flag(),
  best: flag(),
  smallest: flag(),
  unique: flag(),
  packings: flag(),
  seed: text(),
  time: text(),
};

export type Values = ValuesOf<typeof schema>;
export type Key = keyof Values;

export const PIECE_KEYS: Key[] = ["pieces", "drawn", "piecesFile", "forbid", "rotate", "flip"];
const PROBLEM_KEYS = Object.keys(schema).filter((key) => !key.startsWith("sketch")) as Key[];

/** A target of the user's own making has none of these. */
export const PLAIN_TARGET = {
  targetFile: null,
  invert: false,
  threshold: "",
  width: "",
  height: "",
  leave: "",
} satisfies Partial<Values>;

export const NO_START = { start: "", startFile: null } satisfies Partial<Values>;

export const agree = (a: Values | undefined, b: Values, keys = PROBLEM_KEYS): boolean =>
  a !== undefined && keys.every((key) => isSameValue(a[key], b[key]));

export const seeksRectangle = ({ job, smallest }: Values): boolean => job === "pack" && smallest;

/** As in "Jan..Dec,1..31", for which the command counts each board. */
export const countsBoards = ({ job, leave }: Values): boolean =>
  job === "count" && leave.includes("..");

export interface InputFile {
  name: string;
  content: string | File;
}

/** Its own name could be read as a flag, a piece or a list. */
const renamed = (stem: string, file: File): InputFile => ({
  name: stem + (/\.[a-z]{1,4}$/i.exec(file.name)?.[0].toLowerCase() ?? ".txt"),
  content: file,
});

/** One word of the command, or else a file. */
export function targetInput({ target, targetFile, leave }: Values): string | InputFile {
  if (targetFile) return renamed("target", targetFile);
  const isWord = target.length <= 200 && !leave.trim() && !/^-|[\n\t,;[]/.test(target.trim());
  return isWord ? target.trim() : { name: "target.txt", content: target };
}

export function pieceInputs({ pieces, drawn, piecesFile }: Values): {
  list: string;
  files: InputFile[];
} {
  const files: InputFile[] = drawn.trim() ? [{ name: "drawn.txt", content: drawn }] : [];
  if (piecesFile) files.push(renamed("pieces", piecesFile));
  const items = [pieces.trim(), ...files.map(({ name }) => name)];
  return { list: items.filter(Boolean).join(), files };
}

export function startInput(values: Values): InputFile | undefined {
  if (seeksRectangle(values) || countsBoards(values)) return undefined;
  if (values.startFile) return renamed("start", values.startFile);
  return values.start.trim() ? { name: "start.txt", content: values.start } : undefined;
}
