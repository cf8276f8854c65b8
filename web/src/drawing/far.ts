// A picture whose cells are small, drawn pixel by pixel. The time depends only on the canvas's
// size, so it is the same for a thousand cells and for ten million.
import type { Placing } from "./camera";
import { cssColor, isError, type Inks, type Picture } from "./picture";

const SMALLEST_JOINTED_CELL = 4;
/** A smaller error is hard to find without a ring round it. */
const SMALLEST_PLAIN_ERROR = 5;
/** With more errors than this, rings round them would hide the picture. */
const MOST_RINGS = 300;

/** As ImageData holds it on a little-endian processor. */
const pixelOf = (color: number): number =>
  0xff000000 | ((color & 255) << 16) | (color & 0xff00) | (color >> 16);

/** The column or row under each pixel, and one more. */
const cellsUnder = (start: number, cell: number, pixels: number): Int32Array =>
  Int32Array.from({ length: pixels + 1 }, (_, i) => Math.floor((i + 0.5 - start) / cell));

const fewErrors = new WeakMap<Picture, number[]>();

function errorsToRing(picture: Picture): number[] {
  let found = fewErrors.get(picture);
  if (found) return found;
  found = [];
  const count = picture.marksErrors ? picture.width * picture.height : 0;
  for (let i = 0; i < count && found.length <= MOST_RINGS; i++)
    if (isError(picture, i)) found.push(i);
  if (found.length > MOST_RINGS) found = [];
  fewErrors.set(picture, found);
  return found;
}

function ringErrors(
  pen: CanvasRenderingContext2D,
  picture: Picture,
  at: Placing,
  inks: Inks,
): void {
  const radius = at.cell + 3 * devicePixelRatio;
  pen.beginPath();
  for (const index of errorsToRing(picture)) {
    const x = at.left + ((index % picture.width) + 0.5) * at.cell;
    const y = at.top + (Math.floor(index / picture.width) + 0.5) * at.cell;
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const [color, width] of [
    [inks.grounds[0], 4],
    [inks.error, 2],
  ] as const) {
    pen.strokeStyle = cssColor(color);
    pen.lineWidth = width * devicePixelRatio;
    pen.stroke();
  }
}

let image: ImageData | undefined;

/** `at` is in the canvas's own pixels. */
export function drawFar(
  pen: CanvasRenderingContext2D,
  picture: Picture,
  at: Placing,
  inks: Inks,
): void {
  const { width, height } = pen.canvas;
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer).fill(0);
  const { numbers, colors, cells, marksErrors, isRuled } = picture;
  const columns = cellsUnder(at.left, at.cell, width);
  const rows = cellsUnder(at.top, at.cell, height);
  const hasJoints = at.cell >= SMALLEST_JOINTED_CELL;
  const [joint, rule, error] = [pixelOf(inks.joint), pixelOf(inks.rule), pixelOf(inks.error)];
  const grounds = inks.grounds.map((color, cell) => (cell || isRuled ? pixelOf(color) : 0));

  for (let y = 0; y < height; y++) {
    const row = rows[y] ?? 0;
    if (row < 0 || row >= picture.height) continue;
    const endsRow = hasJoints && rows[y + 1] !== row;
    if (y && rows[y - 1] === row && !endsRow) {
      pixels.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    for (let x = 0; x < width; x++) {
      const column = columns[x] ?? 0;
      if (column < 0 || column >= picture.width) continue;
      const index = row * picture.width + column;
      const number = numbers?.[index] ?? 0;
      let pixel = number ? pixelOf(colors?.[number] ?? 0) : (grounds[cells?.[index] ?? 0] ?? 0);
      if (marksErrors && isError(picture, index)) pixel = error;
      const endsColumn = hasJoints && columns[x + 1] !== column;
      if (endsRow || endsColumn) {
        const isJoint =
          (endsColumn && (numbers?.[index + 1] ?? 0) !== number) ||
          (endsRow && (numbers?.[index + picture.width] ?? 0) !== number);
        if (isJoint) pixel = joint;
        else if (!number && pixel) pixel = rule;
      }
      pixels[y * width + x] = pixel;
    }
  }
  pen.putImageData(image, 0, 0);
  if (at.cell < SMALLEST_PLAIN_ERROR * devicePixelRatio) ringErrors(pen, picture, at, inks);
}
