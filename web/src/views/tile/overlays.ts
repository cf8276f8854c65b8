// What the view draws over a board.
import type { Placing } from "../../drawing/camera";
import { setCellFont } from "../../drawing/near";
import { EMPTY, inkOn, type Picture } from "../../drawing/picture";
import { themeColor } from "../../shell/theme";
import { indexOf, type Board } from "./board";
import type { Spot } from "./hand";

type Pen = CanvasRenderingContext2D;

const SMALLEST_MARKED_CELL = 14;

/** A table's labels. Those that are left bare stand out. */
export function drawTable(pen: Pen, at: Placing, board: Board, picture: Picture): void {
  if (at.cell < SMALLEST_MARKED_CELL * devicePixelRatio) return;
  const [ink, accent, onAccent] = ["--ink", "--accent", "--on-accent"].map(themeColor);
  setCellFont(pen, at.cell);
  for (const label of board.labels ?? []) {
    const [x, y] = [at.left + (label.x + 0.5) * at.cell, at.top + (label.y + 0.5) * at.cell];
    if (Math.min(x, y, pen.canvas.width - x, pen.canvas.height - y) < -at.cell) continue;
    const number = picture.numbers?.[indexOf(board, label)];
    const isLeft = !number && board.cells[indexOf(board, label)] === EMPTY;
    if (isLeft) {
      pen.fillStyle = accent ?? "";
      pen.beginPath();
      pen.arc(x, y, at.cell * 0.42, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.globalAlpha = number ? 0.55 : 1;
    pen.fillStyle = (number ? inkOn(picture.colors?.[number] ?? 0) : isLeft ? onAccent : ink) ?? "";
    pen.fillText(label.text, x, y, at.cell * 0.8);
    pen.globalAlpha = 1;
  }
}

/** A dot in a corner of each cell that has a number in `pinned`. */
export function drawPins(pen: Pen, at: Placing, pinned: Uint32Array, picture: Picture): void {
  if (at.cell < SMALLEST_MARKED_CELL * devicePixelRatio) return;
  pinned.forEach((number, index) => {
    if (!number) return;
    const x = at.left + ((index % picture.width) + 0.22) * at.cell;
    const y = at.top + (Math.floor(index / picture.width) + 0.22) * at.cell;
    if (Math.min(x, y, pen.canvas.width - x, pen.canvas.height - y) < 0) return;
    pen.fillStyle = inkOn(picture.colors?.[picture.numbers?.[index] ?? 0] ?? 0);
    pen.beginPath();
    pen.arc(x, y, at.cell * 0.06, 0, 2 * Math.PI);
    pen.fill();
  });
}

/** The piece in the hand, where it would go. It is dashed where it cannot lie. */
export function drawGhost(pen: Pen, at: Placing, { cells, isFree }: Spot, color: string): void {
  pen.beginPath();
  for (const { x, y } of cells)
    pen.rect(at.left + x * at.cell, at.top + y * at.cell, at.cell, at.cell);
  pen.globalAlpha = isFree ? 0.8 : 0.3;
  pen.fillStyle = color;
  pen.fill();
  pen.globalAlpha = 1;
  pen.lineWidth = devicePixelRatio;
  pen.strokeStyle = themeColor(isFree ? "--ink" : "--bad");
  pen.setLineDash(isFree ? [] : [at.cell / 8]);
  pen.stroke();
}
