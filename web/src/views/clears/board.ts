// Boards and fumens, as the library reads and writes them.
import { failureOf, LibraryError, type Failure } from "../../library/failure";
import { whole } from "../../library/numbers";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";

export interface Board {
  width: number;
  rows: string[];
  /** What a field file, or a fumen's comment, says besides. */
  lines: number | null;
  queue: string | null;
}

export const boardOn = ({ c }: Scope, text: string, page = 1): Board =>
  JSON.parse(textOf(c.omino_board_report(text, page))) as Board;

/** The board of the fields `board` and `page`, or why there is none. */
export function readBoard(
  scope: Scope,
  text: string,
  page: string,
): { board?: Board; failure?: Failure } {
  try {
    const number = whole("page", page, 1);
    return { board: scope.about("board", () => boardOn(scope, text, number)) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

/** The rows of each page before its piece is laid. None if the text is not one sound fumen. */
export function pagesOf({ c }: Scope, text: string): string[] {
  const pages: string[] = [];
  try {
    c.omino_fumen_decode(text, ({ rows }) => void pages.push(rows));
  } catch (error) {
    if (!(error instanceof LibraryError)) throw error;
  }
  return pages;
}

/** A cover takes only fumens, so a drawing becomes one. */
export function asFumens(scope: Scope, text: string): string {
  const board = pagesOf(scope, text).length ? undefined : readBoard(scope, text, "").board;
  return board ? textOf(scope.c.omino_fumen_encode([{ rows: board.rows.join("/") }], 1)) : text;
}
