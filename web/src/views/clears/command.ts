import { newScope } from "../../library/loaded";
import { LibraryError } from "../../library/failure";
import { within } from "../../library/scope";
import { option, type Offer } from "../../ui/command";
import { asFumens } from "./board";
import { listingOf, schema, type Values } from "./schema";

/** What the command cannot take for the name of a file, or for a flag. */
const FITS_ON_A_LINE = /^(v115@[\w+/?]{1,200}|([.XIJLOSTZ]{4,16}(\n|\/|$)){1,12})$/;

const LISTINGS = { minimal: ["--minimal"], all: ["--list", "all"], one: ["--list", "1"] };

function setUpsIn(board: string): string {
  try {
    return within(newScope(), (scope) => asFumens(scope, board));
  } catch (error) {
    if (error instanceof LibraryError) return board;
    throw error;
  }
}

export function commandFor(values: Values): { words: string[]; inputs: Offer[] } {
  const isCover = values.question === "cover";
  const text = isCover ? setUpsIn(values.board) : values.board;
  const isShort = FITS_ON_A_LINE.test(text.trim());
  const own = isCover
    ? option("--mirror", values.mirror)
    : [
        ...option("--page", values.page),
        ...option("--lines", values.lines),
        ...option("--save", values.save),
        ...option("--preview", values.preview),
        ...LISTINGS[listingOf(values)],
      ];
  const words = [
    isCover ? "cover" : "pc",
    isShort ? text.trim().replaceAll("\n", "/") : "board.txt",
    ...option("--queue", values.queue),
    ...option("--hold", values.hold),
    ...option("--no-hold", values.noHold),
    ...option("--hard-drop", values.hardDrop),
    ...option("--rules", values.rules !== schema.rules.initial && values.rules),
    ...own,
    ...option("--time", values.time),
  ];
  return { words, inputs: isShort ? [] : [{ name: "board.txt", content: () => text }] };
}
