// What a tiling's canvas shows. Arrays go row by row from the top left.
import {
  OMINO_ROLE_EMPTY as EMPTY,
  OMINO_ROLE_OPTIONAL as OPTIONAL,
  OMINO_ROLE_REQUIRED as REQUIRED,
  OMINO_ROLE_TARGET as TARGET,
} from "omino-api";

export { EMPTY, OPTIONAL, REQUIRED, TARGET };

export interface Cell {
  x: number;
  y: number;
}

export interface Picture {
  width: number;
  height: number;
  /** 0 for a bare cell. A joint runs between different numbers. Absent: no piece lies. */
  numbers?: Uint32Array;
  /** 0xRRGGBB for each number. */
  colors?: Uint32Array;
  /** The target under the pieces. Absent: nothing is drawn where no piece lies. */
  cells?: Uint8Array;
  /** A ring on each cell of the target that is bare, and a cross on each other that is covered. */
  marksErrors?: boolean;
  /** Written on each piece, where there is room. */
  labelOf?: (number: number) => string;
  hasStuds?: boolean;
  /** Lines round the empty cells too, as for painting. */
  isRuled?: boolean;
}

export function isError({ numbers, cells, marksErrors }: Picture, index: number): boolean {
  if (!marksErrors || !cells) return false;
  const cell = cells[index];
  return numbers?.[index] ? cell === EMPTY : cell === TARGET || cell === REQUIRED;
}

export const cssColor = (color: number): string => `#${color.toString(16).padStart(6, "0")}`;

/** Black or white, whichever reads better on it. */
export function inkOn(color: number): string {
  const brightness = 0.299 * (color >> 16) + 0.587 * ((color >> 8) & 255) + 0.114 * (color & 255);
  return brightness > 135 ? "#14141b" : "#ffffff";
}

/** The colours of all that is no piece. */
export interface Inks {
  joint: number;
  rule: number;
  error: number;
  text: number;
  /** For each kind of cell. */
  grounds: [number, number, number, number];
}

export const INKS: Record<"light" | "dark", Inks> = {
  light: {
    joint: 0x23232e,
    rule: 0xd3d3de,
    error: 0xd11a10,
    text: 0x1b1b26,
    grounds: [0xf7f7fa, 0xb4aedb, 0xe0ddf2, 0x9087cf],
  },
  dark: {
    joint: 0x07070a,
    rule: 0x2e2e3b,
    error: 0xff8a80,
    text: 0xececf3,
    grounds: [0x191921, 0x555080, 0x312f48, 0x6a61b0],
  },
};
