// The view's values as the library's objects, and those as plain data. For a worker.
import { OMINO_UNSUPPORTED, type omino_grid_options_in } from "omino-api";
import type { Bytes, Handle } from "../../library/c_types";
import { badInput, LibraryError } from "../../library/failure";
import { whole } from "../../library/numbers";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";
import { blamingDamage, browserPixels } from "../../pictures/decode";
import { newPicture } from "../../pictures/pixels";
import { MOST_CELLS, type Board, type Kind, type Label, type Laid } from "./board";
import { pieceInputs, startInput, targetInput, type InputFile, type Values } from "./values";

type Grid = Handle<"omino_grid">;
type Pieces = Handle<"omino_pieces">;
type Tiling = Handle<"omino_tiling">;

export const parsed = (report: Bytes): unknown => JSON.parse(textOf(report));

async function pathOf(scope: Scope, { name, content }: InputFile): Promise<string> {
  const isText = typeof content === "string";
  return scope.file(name, isText ? content : new Uint8Array(await content.arrayBuffer()));
}

export async function targetPath(scope: Scope, values: Values): Promise<string> {
  const input = targetInput(values);
  return typeof input === "string" ? input : pathOf(scope, input);
}

export function checkSize(field: string, width: number, height: number): void {
  if (width * height <= MOST_CELLS) return;
  const most = MOST_CELLS.toLocaleString("en-US");
  throw badInput(field, `${width}x${height} is too large for a page, which takes ${most} cells`);
}

export function readTarget(
  scope: Scope,
  values: Values,
): Promise<{ grid: Grid; isPicture: boolean }> {
  const { c } = scope;
  return scope.about("target", async () => {
    const options: omino_grid_options_in = {
      invert: values.invert,
      threshold: whole("threshold", values.threshold, 1, 255),
      width: whole("width", values.width, 1),
      height: whole("height", values.height, 1),
      leave: values.leave.trim() || null,
    };
    if (options.height && !options.width) throw badInput("width", "a height needs a width too");
    checkSize("width", options.width ?? 0, options.height ?? 1);
    const pixels = values.targetFile && (await browserPixels(scope, values.targetFile));
    const path = pixels ? "" : await targetPath(scope, values);
    const grid = pixels
      ? c.omino_picture_to_grid(newPicture(scope, pixels), options)
      : blamingDamage(() => c.omino_grid_read(path, options));
    checkSize("target", c.omino_grid_width(grid), c.omino_grid_height(grid));
    return { grid, isPicture: Boolean(pixels) };
  });
}

export function readPieces(scope: Scope, values: Values): Promise<Pieces> {
  const { list, files } = pieceInputs(values);
  return scope.about("pieces", async () => {
    if (!list) throw badInput("pieces", "there is no piece yet; pick some, or draw one");
    for (const file of files) await pathOf(scope, file);
    const { flip, rotate, forbid } = values;
    return scope.c.omino_pieces_read(list, { flip, rotate, forbid: forbid.trim() || null });
  });
}

export async function readStart(
  scope: Scope,
  values: Values,
  target: Grid,
  pieces: Pieces,
): Promise<Tiling | null> {
  const input = startInput(values);
  if (!input) return null;
  const path = await pathOf(scope, input);
  try {
    return scope.about("start", () => scope.c.omino_tiling_read(path, target, pieces));
  } catch (error) {
    if (!(error instanceof LibraryError) || error.status !== OMINO_UNSUPPORTED) throw error;
    throw badInput("start", "a page cannot read a tiling's JSON; open its .csv instead");
  }
}

export const kindsOf = ({ c }: Scope, pieces: Pieces): Kind[] =>
  (parsed(c.omino_pieces_report(pieces)) as { pieces: Kind[] }).pieces;

export function boardOf({ c }: Scope, grid: Grid): Board {
  const [width, height] = [c.omino_grid_width(grid), c.omino_grid_height(grid)];
  const cells = new Uint8Array(width * height);
  c.omino_grid_roles(grid, cells);
  return { width, height, cells };
}

export function laidOf(scope: Scope, tiling: Tiling, pieces: Pieces): Laid {
  const { c } = scope;
  const { width = 0, height = 0, pieces: count = 0n } = c.omino_tiling_summary(tiling) ?? {};
  const numbers = new Uint32Array(width * height);
  const kindOf = new Uint32Array(Number(count));
  c.omino_tiling_numbers(tiling, numbers);
  c.omino_tiling_kinds(tiling, kindOf);
  return { numbers, kindOf, kinds: kindsOf(scope, pieces) };
}

export interface Table {
  width: number;
  height: number;
  labels: Label[];
}

/** Undefined unless cells are to be left. */
export async function readTable(scope: Scope, values: Values): Promise<Table | undefined> {
  if (!values.leave.trim()) return undefined;
  const path = await targetPath(scope, values);
  const table = parsed(scope.about("target", () => scope.c.omino_report_labels(path))) as Table;
  checkSize("target", table.width, table.height);
  return table;
}
