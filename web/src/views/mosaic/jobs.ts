import { OMINO_GRID_OPAQUE, type omino_mosaic_options_in } from "omino-api";
import { EMPTY, TARGET } from "../../drawing/picture";
import type { Bytes, Handle } from "../../library/c_types";
import { LibraryError } from "../../library/failure";
import { runOf } from "../../library/numbers";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";
import { newPicture } from "../../pictures/pixels";
import { encodePng, tilingPng } from "../../pictures/png";
import { fieldAtFault, optionsOf } from "./options";
import { cropped, openPhoto, type Photo } from "./photo";
import { shadeOf, type Report } from "./report";
import type { Values } from "./values";

export interface Order {
  values: Values;
  photo: Photo;
  /** Steps end the search, and not the clock, so that the command gives the same mosaic. */
  steps: number;
}

export interface Mosaic {
  report: Report;
  /** For each cell, its piece's number. */
  numbers: Uint32Array;
  /** 0xRRGGBB for each number. */
  colors: Uint32Array;
  /** Which cells are opaque, if some of those are bare. */
  cells?: Uint8Array;
  snapshot: Bytes;
}

interface SavedMosaic extends Report {
  palette: string[];
  placements?: [shape: number, x: number, y: number, color: number][];
}

function opaqueCells(
  { c }: Scope,
  picture: Handle<"omino_picture">,
  { width = 0, height }: omino_mosaic_options_in,
  numbers: Uint32Array,
): Uint8Array {
  const grid = c.omino_picture_to_grid(picture, { width, height, flags: OMINO_GRID_OPAQUE });
  return Uint8Array.from(numbers, (number, i) =>
    number || c.omino_grid_cell(grid, i % width, Math.floor(i / width)) ? TARGET : EMPTY,
  );
}

async function mosaic(scope: Scope, { values, photo, steps }: Order): Promise<Mosaic> {
  const { c } = scope;
  const options = await optionsOf(scope, values);
  const run = { ...runOf(values), work: steps };
  const picture = newPicture(scope, await cropped(photo, values.crop));
  const tiling = await c.omino_mosaic(picture, options, run).catch(async (error: unknown) => {
    if (error instanceof LibraryError)
      error.field = await fieldAtFault(scope, values, options, error);
    throw error;
  });
  const saved = JSON.parse(textOf(c.omino_tiling_render(tiling, "json"))) as SavedMosaic;
  const { placements = [], palette, ...report } = saved;
  const shades = palette.map(shadeOf);
  const colors = new Uint32Array(placements.length + 1);
  placements.forEach(([, , , color], i) => (colors[i + 1] = shades[color] ?? 0));
  const numbers = new Uint32Array(report.width * report.height);
  c.omino_tiling_numbers(tiling, numbers);
  const cells = report.missing ? opaqueCells(scope, picture, options, numbers) : undefined;
  return { report, numbers, colors, cells, snapshot: c.omino_tiling_snapshot(tiling) };
}

export interface FileOrder {
  snapshot: Bytes;
  /** Its ending chooses the format. */
  name: string;
  isPartsList: boolean;
  labels: boolean;
}

async function mosaicFile(scope: Scope, order: FileOrder): Promise<BlobPart> {
  const { snapshot, name, isPartsList, labels } = order;
  const { c } = scope;
  const format = name.slice(name.lastIndexOf(".") + 1);
  const tiling = c.omino_tiling_restore(snapshot, snapshot.length);
  if (format === "png") return tilingPng(scope, tiling, { labels });
  const bytes = isPartsList
    ? c.omino_tiling_render_parts(tiling, format)
    : c.omino_tiling_render_with(tiling, format, { labels });
  return new Blob([bytes]);
}

/** The very pixels that `mosaic` hands to the library. */
async function croppedPng(
  scope: Scope,
  { file, crop }: { file: File; crop: string },
): Promise<Blob> {
  const { photo } = await openPhoto(scope, file);
  return encodePng(await cropped(photo, crop));
}

export const mosaicJobs = { openPhoto, mosaic, mosaicFile, croppedPng };
