// The library's report on a mosaic, as docs/formats.md describes it.

interface Colored {
  color: string;
  name?: string;
}

export interface Part extends Colored {
  piece: string;
  count: number;
  /** Of one copy, unless the copies differ in price. */
  price?: number;
  lots?: { count: number; price: number }[];
}

export interface Report {
  width: number;
  height: number;
  mode: "bricks" | "poster";
  pieces: number;
  missing: number;
  lower_bound: number;
  bound_reason: string | null;
  price: number;
  price_bound: number;
  color_error: number;
  color_error_bound?: number;
  used: Part[];
  lacking: Part[];
  stand_ins: (Colored & { cells: number })[];
  stopped: "optimal" | "stalled" | "time" | "work" | "interrupt";
}

export interface PartsOfColor extends Colored {
  parts: Part[];
}

/** In the palette's order, by which the instructions number the colours too. */
export function byColor(parts: Part[]): PartsOfColor[] {
  const groups = new Map<string, PartsOfColor>();
  for (const part of parts)
    if (!groups.get(part.color)?.parts.push(part))
      groups.set(part.color, { color: part.color, name: part.name, parts: [part] });
  return [...groups.values()];
}

export const priceOf = ({ count, price = 0, lots = [{ count, price }] }: Part): number =>
  lots.reduce((sum, lot) => sum + lot.count * lot.price, 0);

/** Without stated prices each piece costs 1. */
export const hasPrices = ({ used }: Report): boolean => used.some(({ price }) => price !== 1);

const PRICES = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 4,
});

export const priceText = (price: number): string => PRICES.format(price);

/** "#ff8000" as 0xff8000. */
export const shadeOf = (color: string): number => parseInt(color.slice(1), 16);
