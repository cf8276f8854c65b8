// A picture whose cells are large: rounded pieces, studs, labels and marks.
import { inSight, type Placing } from "./camera";
import { cssColor, inkOn, isError, OPTIONAL, REQUIRED } from "./picture";
import type { Inks, Picture } from "./picture";

/** A cell in sight, and its square in whole pixels. */
interface Square {
  x: number;
  y: number;
  index: number;
  number: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Pen = CanvasRenderingContext2D;

const SMALLEST_LABELLED_CELL = 15;
const SIGNS: Record<number, string | undefined> = { [OPTIONAL]: "?", [REQUIRED]: "!" };

function squaresInSight(pen: Pen, picture: Picture, at: Placing): Square[] {
  const [firstX, endX] = inSight(at.left, at.cell, picture.width, pen.canvas.width);
  const [firstY, endY] = inSight(at.top, at.cell, picture.height, pen.canvas.height);
  const edge = (start: number, i: number): number => Math.round(start + i * at.cell);
  const squares = [];
  for (let y = firstY; y < endY; y++)
    for (let x = firstX; x < endX; x++) {
      const index = y * picture.width + x;
      const [left, right] = [edge(at.left, x), edge(at.left, x + 1)];
      const [top, bottom] = [edge(at.top, y), edge(at.top, y + 1)];
      squares.push({
        x,
        y,
        index,
        number: picture.numbers?.[index] ?? 0,
        left,
        top,
        right,
        bottom,
      });
    }
  return squares;
}

function fill(pen: Pen, color: number, square: Square, inset = 0): void {
  const { left, top, right, bottom } = square;
  pen.fillStyle = cssColor(color);
  pen.fillRect(left + inset, top + inset, right - left - 2 * inset, bottom - top - 2 * inset);
}

const middleOf = ({ left, top, right, bottom }: Square): [number, number] => [
  (left + right) / 2,
  (top + bottom) / 2,
];

function drawPiece(pen: Pen, picture: Picture, square: Square, gap: number, radius: number): void {
  const { x, y, index, number } = square;
  const joins = (dx: number, dy: number): boolean =>
    x + dx >= 0 &&
    x + dx < picture.width &&
    y + dy >= 0 &&
    picture.numbers?.[index + dy * picture.width + dx] === number;
  const [west, east, north, south] = [joins(-1, 0), joins(1, 0), joins(0, -1), joins(0, 1)];
  const left = square.left + (west ? 0 : gap);
  const top = square.top + (north ? 0 : gap);
  const width = square.right - (east ? 0 : gap) - left;
  const height = square.bottom - (south ? 0 : gap) - top;
  const radii = [north || west, north || east, south || east, south || west].map((isJoined) =>
    isJoined ? 0 : radius,
  );
  pen.fillStyle = cssColor(picture.colors?.[number] ?? 0);
  if (radii.some(Boolean)) {
    pen.beginPath();
    pen.roundRect(left, top, width, height, radii);
    pen.fill();
  } else pen.fillRect(left, top, width, height);
  for (const dx of [-1, 1])
    for (const dy of [-1, 1])
      if (joins(dx, 0) && joins(0, dy) && !joins(dx, dy)) {
        const cornerX = dx < 0 ? square.left : square.right - gap;
        pen.clearRect(cornerX, dy < 0 ? square.top : square.bottom - gap, gap, gap);
      }
}

/** One stud, lit from the top left. Stamping it is much faster than drawing each. */
function studOf(cell: number): OffscreenCanvas {
  const side = Math.ceil(cell);
  const stud = new OffscreenCanvas(side, side);
  const pen = stud.getContext("2d");
  if (!pen) return stud;
  pen.lineWidth = cell * 0.07;
  for (const [color, from] of [
    ["#ffffff66", 0.75],
    ["#00000055", 1.75],
  ] as const) {
    pen.strokeStyle = color;
    pen.beginPath();
    pen.arc(side / 2, side / 2, cell * 0.27, from * Math.PI, (from + 1) * Math.PI);
    pen.stroke();
  }
  return stud;
}

/** Each label goes on the cell that is nearest to the middle of what shows of its piece. */
function drawLabels(pen: Pen, picture: Picture, covered: Square[], cell: number): void {
  const pieces = new Map<number, Square[]>();
  for (const square of covered)
    if (!pieces.get(square.number)?.push(square)) pieces.set(square.number, [square]);
  for (const [number, squares] of pieces) {
    const mean = (key: "x" | "y"): number =>
      squares.reduce((sum, square) => sum + square[key], 0) / squares.length;
    const [x, y] = [mean("x"), mean("y")];
    const distance = (square: Square): number => Math.hypot(square.x - x, square.y - y);
    const middle = squares.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    pen.fillStyle = inkOn(picture.colors?.[number] ?? 0);
    pen.fillText(picture.labelOf?.(number) ?? "", ...middleOf(middle), cell * 0.84);
  }
}

function drawError(pen: Pen, picture: Picture, square: Square, cell: number, inks: Inks): void {
  const [x, y] = middleOf(square);
  const reach = cell * 0.27;
  pen.lineWidth = cell * 0.11;
  pen.beginPath();
  if (square.number) {
    pen.strokeStyle = inkOn(picture.colors?.[square.number] ?? 0);
    for (const side of [-reach, reach]) {
      pen.moveTo(x - reach, y - side);
      pen.lineTo(x + reach, y + side);
    }
  } else {
    fill(pen, inks.grounds[0], square);
    pen.strokeStyle = cssColor(inks.error);
    pen.arc(x, y, reach, 0, 2 * Math.PI);
  }
  pen.stroke();
}

/** Sets the pen to write in the middle of a cell. */
export function setCellFont(pen: Pen, cell: number): void {
  const size = Math.min(Math.max(cell * 0.3, 9 * devicePixelRatio), cell * 0.62);
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
}

/** `at` is in the canvas's own pixels. */
export function drawNear(pen: Pen, picture: Picture, at: Placing, inks: Inks): void {
  const { cell } = at;
  const squares = squaresInSight(pen, picture, at);
  const covered = squares.filter(({ number }) => number);
  const gap = Math.max(1, Math.round(cell * (picture.hasStuds ? 0.02 : 0.03)));
  const isRounded = !picture.hasStuds && cell >= 18 * devicePixelRatio;
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  setCellFont(pen, cell);

  for (const square of covered) drawPiece(pen, picture, square, gap, isRounded ? cell * 0.14 : 0);
  pen.globalCompositeOperation = "destination-over";
  for (const square of covered) fill(pen, inks.joint, square, -gap);
  pen.globalCompositeOperation = "source-over";

  for (const square of squares) {
    const kind = picture.cells?.[square.index] ?? 0;
    if (square.number || !(kind || picture.isRuled)) continue;
    fill(pen, kind ? inks.grounds[0] : inks.rule, square);
    fill(pen, inks.grounds[kind] ?? 0, square, kind ? 1 : 0.5);
    const sign = SIGNS[kind];
    pen.fillStyle = cssColor(inks.text);
    if (sign) pen.fillText(sign, ...middleOf(square));
  }
  if (picture.hasStuds) {
    const stud = studOf(cell);
    for (const { left, top } of covered) pen.drawImage(stud, left, top);
  }
  const isSound = ({ index }: Square): boolean => !isError(picture, index);
  if (picture.labelOf && cell >= SMALLEST_LABELLED_CELL * devicePixelRatio)
    drawLabels(pen, picture, covered.filter(isSound), cell);
  for (const square of squares) if (!isSound(square)) drawError(pen, picture, square, cell, inks);
}
