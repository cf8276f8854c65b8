// What the user chooses. A worker reads it too.
import { attachment, choice, flag, text, type Values as ValuesOf } from "../../shell/schema";

export const PRICED_PLATES =
  "1x1@0.04,1x2@0.05,1x3@0.06,1x4@0.07,1x6@0.10,2x2@0.07,2x3@0.10,2x4@0.12,2x6@0.18,4x4@0.24";

export const schema = {
  /** Shows until there is a `picture`. */
  sample: choice("balloon", "sunset"),
  picture: attachment(),
  /** Left, top, width and height in the picture's pixels; empty for all of it. */
  crop: text(),
  width: text("48"),
  height: text(),
  kind: choice("bricks", "poster"),
  colors: choice("usual", "count", "list", "table"),
  colorCount: text("8"),
  colorList: text("Black, White, Red, Yellow, Blue, Green"),
  palette: text(),
  paletteFile: attachment(),
  maxColors: text(),
  dither: flag(),
  contrast: text("1"),
  pieces: text(),
  stock: text(),
  stockFile: attachment(),
  seed: text(),
};

export type Values = ValuesOf<typeof schema>;

/** A table is typed, or else a file that could not be shown as text. */
export type TableName = "palette" | "stock";

export const tableFileName = (name: TableName): string => `${name}.csv`;

export function tableOf(values: Values, name: TableName): Blob | undefined {
  if (name === "palette" && values.colors !== "table") return undefined;
  return values[`${name}File`] ?? (values[name].trim() ? new Blob([values[name]]) : undefined);
}

/** The library's option `colors`, and the field that it comes from. */
export function colorsOf(values: Values): { field: keyof Values; colors?: string } {
  return {
    usual: { field: "colors" as const },
    count: { field: "colorCount" as const, colors: values.colorCount.trim() },
    list: { field: "colorList" as const, colors: values.colorList.trim() },
    table: { field: "palette" as const, colors: tableFileName("palette") },
  }[values.colors];
}
