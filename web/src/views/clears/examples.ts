import type { Example } from "../../shell/view";
import type { Values } from "./schema";

const OPENER = "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT";

export const examples: Example<Values>[] = [
  { title: "Three pieces to go", values: {} },
  { title: "After an opener", values: { board: OPENER, hold: "I" } },
  { title: "Saving a T", values: { board: OPENER, hold: "I", save: "T" } },
  { title: "A fumen", values: { board: "v115@9gB8HeC8FeD8EeF8EeA8JeAgH", queue: "*p7" } },
  {
    title: "From an empty board",
    values: { board: "..........", queue: "TIJLOSZ,OJTL", list: "one" },
  },
  {
    title: "Building the opener",
    values: { question: "cover", board: OPENER, queue: "*p7", mirror: true },
  },
];
