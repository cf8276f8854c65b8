// The fields as the library's options, and a refusal traced back to its field.
import { OMINO_BAD_INPUT, type omino_mosaic_options_in } from "omino-api";
import { badInput, LibraryError, OPTION_START } from "../../library/failure";
import { decimal, whole } from "../../library/numbers";
import type { Scope } from "../../library/scope";
import { colorsOf, tableFileName, tableOf, type TableName, type Values } from "./values";

const LONGEST_SIDE = 1_000_000;
const MOST_COLORS = 256;

async function pathOfTable(
  scope: Scope,
  values: Values,
  name: TableName,
): Promise<string | undefined> {
  const table = tableOf(values, name);
  return table && scope.file(tableFileName(name), new Uint8Array(await table.arrayBuffer()));
}

export async function optionsOf(scope: Scope, values: Values): Promise<omino_mosaic_options_in> {
  const width = whole("width", values.width, 1, LONGEST_SIDE);
  if (!width) throw badInput("width", "say how many cells wide it is to be, such as 48");
  const { field, colors } = colorsOf(values);
  if (field === "colorCount") whole(field, values.colorCount, 1, MOST_COLORS);
  const hasPalette = await pathOfTable(scope, values, "palette");
  if (field === "palette" ? !hasPalette : colors === "")
    throw badInput(field, "the mosaic needs some colours here");
  return {
    width,
    height: whole("height", values.height, 1, LONGEST_SIDE),
    poster: values.kind === "poster",
    dither: values.dither,
    contrast: decimal("contrast", values.contrast, 0.1, 10),
    max_colors: whole("maxColors", values.maxColors, 1, MOST_COLORS),
    colors,
    pieces: values.pieces.trim() || undefined,
    stock: await pathOfTable(scope, values, "stock"),
  };
}

/** One call reads all the options. So they are tried on a single pixel, one more each time, until
 * the same message comes. What passes there is a fault of the size, or of the picture. */
export async function fieldAtFault(
  { c }: Scope,
  values: Values,
  { pieces, colors, stock }: omino_mosaic_options_in,
  { status, message }: LibraryError,
): Promise<keyof Values | undefined> {
  if (status !== OMINO_BAD_INPUT) return undefined;
  if (message.includes(`${OPTION_START}resize`)) return "width";
  const pixel = c.omino_picture_new(1, 1, 3, new Uint8Array(3));
  const trials: [keyof Values, omino_mosaic_options_in][] = [
    ["pieces", { pieces }],
    [colorsOf(values).field, { pieces, colors }],
    ["stock", { pieces, colors, stock }],
  ];
  for (const [field, options] of trials)
    try {
      await c.omino_mosaic(pixel, options, { work: 1 });
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      if (error.message === message) return field;
    }
  return undefined;
}
