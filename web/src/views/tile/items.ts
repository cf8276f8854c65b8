// A piece set as rows that can be edited, and those rows as the text that the library reads.
import type { Kind } from "./board";
import type { Values } from "./values";

export const MOST_EDITED_KINDS = 64;

export interface Item {
  name: string;
  isBuiltIn: boolean;
  drawing: string;
  color: string;
  /** As typed. Either may be empty. */
  count: string;
  price: string;
}

export function itemOf(kind: Kind, builtInName: string | undefined): Item {
  const { name, color, least, most, price, shapes } = kind;
  return {
    name: builtInName ?? name,
    isBuiltIn: builtInName !== undefined,
    drawing: shapes[0] ?? "",
    color,
    count: `${least === null ? "" : `${least}..`}${most ?? ""}`,
    price: price === 1 ? "" : String(price),
  };
}

const marked = (mark: string, typed: string): string => (typed.trim() ? mark + typed.trim() : "");

export const drawnText = ({
  name,
  count,
  price,
  drawing,
}: Omit<Item, "color" | "isBuiltIn">): string =>
  `${name}:${count.trim()}${marked("@", price)}\n${drawing.replaceAll("/", "\n")}\n`;

export function valuesOf(items: Item[]): Pick<Values, "pieces" | "drawn" | "piecesFile"> {
  const listed = items.filter(({ isBuiltIn }) => isBuiltIn);
  const drawn = items.filter(({ isBuiltIn }) => !isBuiltIn);
  return {
    pieces: listed.map((it) => it.name + marked(":", it.count) + marked("@", it.price)).join(),
    drawn: drawn.map(drawnText).join("\n"),
    piecesFile: null,
  };
}
