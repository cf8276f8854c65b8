import backpack from "../../../../examples/data/backpack.txt";
import calendar from "../../../../examples/data/calendar.csv";
import logo from "../../../../examples/data/logo.txt";
import loot from "../../../../examples/data/loot-values.txt";
import { complete } from "../../shell/schema";
import type { Example } from "../../shell/view";
import { resultOf } from "../../ui/command";
import { schema, type Values } from "./values";

function today(): Promise<Partial<Values>> {
  const now = new Date();
  return Promise.resolve({
    target: calendar,
    leave: `${now.toLocaleString("en-US", { month: "short" })},${now.getDate()}`,
    pieces: "2x3:1,L5:1,N5:1,P5:1,U5:1,V5:1,Y5:1,Z5:1",
    exact: true,
  });
}

async function millionCells(): Promise<Partial<Values>> {
  const pieces = "tetrominoes";
  const planting = { columns: "1000", rows: "1000", density: "0.7" };
  const values = complete(schema, { pieces });
  return { pieces, target: await resultOf("tilePlanted", { values, planting, seed: 1 }) };
}

const CUT_CHESSBOARD = `.#######\n${"########\n".repeat(6)}#######.\n`;
const BEGUN = "A.........\nAAA....BB.\n.A......BB\n.........B\n..........\n..........\n";

export const examples: Example<Values>[] = [
  { title: "Pentominoes", values: {} },
  { title: "Today's calendar", values: today },
  { title: "A puzzle, begun", values: { start: BEGUN, job: "count" } },
  { title: "Logo", values: { target: logo, pieces: "tetrominoes" } },
  {
    title: "Game inventory",
    values: { job: "pack", best: true, target: backpack, pieces: "", drawn: loot, flip: false },
  },
  {
    title: "Mixed floor",
    values: { target: "30x20", pieces: "1x1:40,1x2:44,2x2:46,2x3:48", exact: true, mix: true },
  },
  { title: "Impossible", values: { target: CUT_CHESSBOARD, pieces: "dominoes", overhang: false } },
  { title: "A million cells", values: millionCells },
];
