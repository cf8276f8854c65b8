// Jobs that show the problem while it is being stated.
import { TARGET } from "../../drawing/picture";
import { badInput, failureOf, LibraryError, type Failure } from "../../library/failure";
import { decimal, whole } from "../../library/numbers";
import type { Scope } from "../../library/scope";
import { decodePicture } from "../../pictures/decode";
import { encodePng } from "../../pictures/png";
import { blankBoard, indexOf, targetText, type Board, type Kind } from "./board";
import { itemOf, MOST_EDITED_KINDS, type Item } from "./items";
import { boardOf, checkSize, kindsOf, laidOf } from "./reading";
import { readPieces, readStart, readTable, readTarget, type Table } from "./reading";
import { countsBoards, startInput, type Values } from "./values";

export interface BoardPreview {
  /** As much as could be read. */
  board?: Board;
  isPicture?: boolean;
  failure?: Failure;
}

function wholeTable({ width, height, labels }: Table): Board {
  const board = { ...blankBoard(width, height), labels };
  for (const label of labels) board.cells[indexOf(board, label)] = TARGET;
  return board;
}

export async function tileBoard(scope: Scope, values: Values): Promise<BoardPreview> {
  const preview: BoardPreview = {};
  try {
    const table = await readTable(scope, values);
    preview.board = table && wholeTable(table);
    if (countsBoards(values)) return preview;
    const { grid, isPicture } = await readTarget(scope, values);
    const board: Board = { ...boardOf(scope, grid), labels: table?.labels };
    Object.assign(preview, { board, isPicture });
    if (!startInput(values)) return preview;
    const pieces = await readPieces(scope, values);
    const start = await readStart(scope, values, grid, pieces);
    if (start) board.laid = laidOf(scope, start, pieces);
  } catch (error) {
    if (!(error instanceof LibraryError)) throw error;
    preview.failure = failureOf(error);
  }
  return preview;
}

/** The name by which a list gives just these shapes, if there is one. A second T is named T-2. */
function builtInName(scope: Scope, kind: Kind, { flip, rotate }: Values): string | undefined {
  const name = kind.name.replace(/-\d+$/, "");
  try {
    const [named, ...more] = kindsOf(scope, scope.c.omino_pieces_read(name, { flip, rotate }));
    const isIt = named?.name === name && !more.length;
    return isIt && named.shapes.join() === kind.shapes.join() ? name : undefined;
  } catch (error) {
    if (error instanceof LibraryError) return undefined;
    throw error;
  }
}

/** `items` only if the set can be written again from them. */
export async function tilePieces(
  scope: Scope,
  values: Values,
): Promise<{ kinds: Kind[]; items?: Item[] }> {
  const kinds = kindsOf(scope, await readPieces(scope, values));
  if (kinds.length > MOST_EDITED_KINDS || values.forbid.trim()) return { kinds };
  const noted = scope.notes.length;
  const items = kinds.map((kind) => itemOf(kind, builtInName(scope, kind, values)));
  // What the library says of names that were only tried is not for the user.
  scope.notes.length = noted;
  return { kinds, items };
}

export interface Planting {
  columns: string;
  rows: string;
  density: string;
}

/** A random target that these pieces can tile, as text. */
export async function tilePlanted(
  scope: Scope,
  { values, planting, seed }: { values: Values; planting: Planting; seed: number },
): Promise<string> {
  const width = whole("columns", planting.columns, 1);
  const height = whole("rows", planting.rows, 1);
  if (!width || !height) throw badInput(width ? "rows" : "columns", "this needs a number");
  checkSize("columns", width, height);
  const fellShort = new Uint8Array(1);
  const options = {
    density: decimal("density", planting.density, 0, 1),
    pieces: await readPieces(scope, values),
    fell_short: fellShort,
  };
  const [grid] = await scope.c.omino_gen(width, height, options, { seed });
  if (fellShort[0]) scope.notes.push("the pieces ran out or jammed before it was that dense");
  return targetText(boardOf(scope, grid));
}

/** A browser optimises code only once it has run for a while. So a small target is tiled while the
 * user still looks at a large one, which is then solved sooner. */
export async function tileRehearsal({ c }: Scope, side: number): Promise<void> {
  const [grid] = await c.omino_gen(side, side, { density: 0.7 }, {});
  await c.omino_tile(grid, {}, { seconds: 1 });
}

/** The very pixels that the page has used, whatever the file's format. */
export const tilePicture = async (scope: Scope, file: File): Promise<Blob> =>
  encodePng(await decodePicture(scope, file));
