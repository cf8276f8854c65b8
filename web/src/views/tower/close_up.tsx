// The chamber round the falling rock, with the rows' numbers on its left and the periods on its right.
import type { JSX } from "preact";
import { themeColor } from "../../shell/theme";
import { grouped } from "../../ui/figures";
import { Canvas, type Painter } from "./canvas";
import type { Frame } from "./moments";
import { bandsOf, nameOf, paintChamber, paintRock, type Pen, type Scene } from "./paint";

const LEAST_ROWS = 22;
const LEFT_MARGIN = 42;
const RIGHT_MARGIN = 26;

/** The lowest row in sight. The camera stays near the top, unless the rock leaves that. */
function cameraFor({ film }: Scene, { height, falling }: Frame, rows: number): number {
  let low = height - 0.62 * rows;
  if (falling) {
    const top = falling.y + (film.shapes[falling.rock.shape]?.height ?? 0);
    low = Math.min(Math.max(low, top - rows), falling.y - 4);
  }
  return Math.max(low, -0.4);
}

interface Place {
  /** In pixels: the chamber's walls, and the lower edge of a row. */
  left: number;
  right: number;
  yOf: (row: number) => number;
  low: number;
  high: number;
}

function numberRows(pen: Pen, { left, yOf, low, high }: Place): void {
  const step = high - low > 40 ? 20 : 5;
  pen.fillStyle = themeColor("--faint");
  pen.textAlign = "right";
  for (let row = Math.max(Math.ceil(low / step), 1) * step; row <= high; row += step)
    pen.fillText(grouped(row), left - 8, yOf(row - 0.5));
}

function markPeriods(pen: Pen, scene: Scene, { left, right, yOf, low, high }: Place): void {
  pen.textAlign = "center";
  pen.setLineDash([5, 4]);
  for (const band of bandsOf(scene)) {
    if (band.high < low || band.low > high) continue;
    const [top, bottom] = [yOf(Math.min(band.high, high)), yOf(Math.max(band.low, low))];
    pen.fillStyle = themeColor(band.period ? "--accent" : "--faint");
    pen.fillRect(right + 7, top + 2, 3, bottom - top - 4);
    if (bottom - top > 56) {
      pen.save();
      pen.translate(right + 19, (top + bottom) / 2);
      pen.rotate(-Math.PI / 2);
      pen.fillText(nameOf(band), 0, 0);
      pen.restore();
    }
    pen.strokeStyle = themeColor("--ink");
    pen.beginPath();
    pen.moveTo(left, yOf(band.high));
    pen.lineTo(right + 10, yOf(band.high));
    pen.stroke();
  }
}

export function CloseUp({ scene, frame }: { scene: Scene; frame: Frame }): JSX.Element {
  const paint: Painter = (pen, width, height) => {
    const room = width - LEFT_MARGIN - RIGHT_MARGIN;
    const cell = Math.min(room / scene.film.width, height / LEAST_ROWS);
    const left = LEFT_MARGIN + (room - cell * scene.film.width) / 2;
    const low = cameraFor(scene, frame, height / cell);
    const high = low + height / cell;
    const yOf = (row: number): number => height - (row - low) * cell;

    pen.save();
    pen.transform(cell, 0, 0, -cell, left, yOf(0));
    paintChamber(pen, scene, frame.landed, low, high);
    if (frame.falling) paintRock(pen, scene, frame.landed, frame.falling.x, frame.falling.y);
    pen.restore();

    const place = { left, right: width - RIGHT_MARGIN - (left - LEFT_MARGIN), yOf, low, high };
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    numberRows(pen, place);
    markPeriods(pen, scene, place);
  };
  return <Canvas paint={paint} label="The top of the tower, where the rocks fall" />;
}
