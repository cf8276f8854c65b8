// The first rocks of a tower on their way down, as the library reports them.
import type { omino_fall } from "omino-api";
import type { Handle } from "../../library/c_types";
import type { Scope } from "../../library/scope";

/** More would take the page too long to receive and to draw. */
const MOST_ROCKS = 12_000;
const MOST_PUSHES = 1_000_000;
const MOST_CELLS = 100_000;

/** From the shape's bottom left. */
export type Cell = [x: number, y: number];

export interface Shape {
  cells: Cell[];
  height: number;
}

export interface Rock {
  shape: number;
  /** Where it rests. */
  x: number;
  y: number;
  /** Of the tower, with this rock. */
  height: number;
  /** Its pushes are so many of the film's, from `firstPush` on. */
  pushes: number;
  firstPush: number;
}

export interface Film {
  width: number;
  spawnX: number;
  shapes: Shape[];
  rocks: Rock[];
  /** For each push: "<" or ">", and the rock's column after it. */
  jets: string;
  columns: Uint8Array;
}

function shapeOf(scope: Scope, { rows, row_count: height }: omino_fall): Shape {
  const cells: Cell[] = [];
  new BigUint64Array(scope.bytesAt(rows, 8 * height).buffer).forEach((row, y) => {
    for (let x = 0; row; x++, row >>= 1n) if (row & 1n) cells.push([x, y]);
  });
  return { cells, height };
}

/** Of `wanted` rocks, as many as the page can hold. */
export async function recordFilm(
  scope: Scope,
  tower: Handle<"omino_tower">,
  width: number,
  wanted: number,
): Promise<Film> {
  const film = { width, spawnX: 0, shapes: [] as Shape[], rocks: [] as Rock[], jets: "" };
  const columns: number[] = [];
  let cells = 0;
  // Without a progress callback: the film is short, and a run that was stopped gets one too.
  await scope.c.omino_tower_watch(tower, { progress: null }, (fall) => {
    const { shape, y, height, pushes } = fall;
    const [spawnX = 0, ...path] = scope.bytesAt(fall.columns, pushes + 1);
    cells += (film.shapes[shape] ??= shapeOf(scope, fall)).cells.length;
    film.rocks.push({ shape, x: path.at(-1) ?? 0, y, height, pushes, firstPush: columns.length });
    film.spawnX = spawnX;
    film.jets += fall.jets;
    for (const column of path) columns.push(column);
    const isFull = columns.length >= MOST_PUSHES || cells >= MOST_CELLS;
    return !isFull && film.rocks.length < Math.min(wanted, MOST_ROCKS);
  });
  return { ...film, columns: Uint8Array.from(columns) };
}

/** For a count of rocks that the film has. */
export const heightAfter = (film: Film, rocks: number): number =>
  film.rocks[rocks - 1]?.height ?? 0;
