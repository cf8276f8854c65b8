// Rocks on a canvas. The context counts in cells, from the chamber's bottom left and upwards.
import { themeColor } from "../../shell/theme";
import { heightAfter, type Film, type Shape } from "./film";
import type { Proof } from "./jobs";

/** Those of the library's pictures. */
const COLORS = ["#3ec6e0", "#f0973a", "#ad62d6", "#5cc35a", "#e8605a", "#4a78e0", "#f2d13e"];
const GREY = "#8a8f98";
/** Between rocks, so that they stand apart without their colours. */
const GAP = 0.07;

export type Pen = CanvasRenderingContext2D;

export interface Scene {
  film: Film;
  proof?: Proof;
}

/** Rocks before the first period are grey. */
export function colorOf({ film, proof }: Scene, index: number): string {
  const color = COLORS[(film.rocks[index]?.shape ?? 0) % COLORS.length];
  return color && index >= (proof?.start ?? 0) ? color : GREY;
}

const outlines = new WeakMap<Shape, Path2D>();

/** Each cell reaches over the gap to those of its rock beside and above it. */
function outlineOf(shape: Shape): Path2D {
  let path = outlines.get(shape);
  if (path) return path;
  outlines.set(shape, (path = new Path2D()));
  const own = new Set(shape.cells.map(String));
  const has = (x: number, y: number): boolean => own.has(`${x},${y}`);
  const side = 1 - 2 * GAP;
  for (const [x, y] of shape.cells) {
    path.roundRect(x + GAP, y + GAP, side, side, 0.16);
    if (has(x + 1, y)) path.rect(x + 0.5, y + GAP, 1, side);
    if (has(x, y + 1)) path.rect(x + GAP, y + 0.5, side, 1);
    if (has(x + 1, y) && has(x, y + 1) && has(x + 1, y + 1)) path.rect(x + 0.5, y + 0.5, 1, 1);
  }
  return path;
}

export function paintRock(pen: Pen, scene: Scene, index: number, x: number, y: number): void {
  const shape = scene.film.shapes[scene.film.rocks[index]?.shape ?? 0];
  if (!shape) return;
  pen.fillStyle = colorOf(scene, index);
  pen.translate(x, y);
  pen.fill(outlineOf(shape));
  pen.translate(-x, -y);
}

/** The rows from `low` to `high` of the chamber, once `landed` rocks lie in it. */
export function paintChamber(
  pen: Pen,
  scene: Scene,
  landed: number,
  low: number,
  high: number,
): void {
  const { width, rocks, shapes } = scene.film;
  pen.fillStyle = themeColor("--edge");
  pen.fillRect(-0.15, -0.3, width + 0.3, high + 0.3);
  pen.fillStyle = themeColor("--well");
  pen.fillRect(0, 0, width, high);
  for (const [index, { shape, x, y }] of rocks.entries()) {
    if (index >= landed) break;
    if (y < high && y + (shapes[shape]?.height ?? 0) > low) paintRock(pen, scene, index, x, y);
  }
}

/** A stretch of the tower: the rocks before the first period, or one period. */
export interface Band {
  /** 0 for the former. */
  period: number;
  rocksBefore: number;
  low: number;
  high: number;
}

/** Those that begin within the film. */
export function bandsOf({ film, proof }: Scene): Band[] {
  if (!proof) return [];
  const { start, period, rise } = proof;
  const base = heightAfter(film, Math.min(start, film.rocks.length));
  const periods = Math.max(Math.ceil((film.rocks.length - start) / period), 0);
  const bands = Array.from({ length: periods }, (_, i) => ({
    period: i + 1,
    rocksBefore: start + i * period,
    low: base + i * rise,
    high: base + (i + 1) * rise,
  }));
  return start ? [{ period: 0, rocksBefore: 0, low: 0, high: base }, ...bands] : bands;
}

export const nameOf = ({ period }: Band): string => (period ? `Period ${period}` : "Start");
