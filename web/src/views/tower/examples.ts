import type { Example } from "../../shell/view";
import type { Values } from "./schema";

/** The same jets each time, with no pattern that the eye would find. */
function scrambledJets(count: number): string {
  let state = 17;
  const next = (): string => ((state = (state * 48271) % 2147483647) & 1024 ? ">" : "<");
  return Array.from({ length: count }, next).join("");
}

export const examples: Example<Values>[] = [
  { title: "Advent of Code", values: {} },
  {
    title: "10,091 jets",
    values: () => Promise.resolve({ jets: scrambledJets(10091), rocks: "2022, 10^12, 1e30" }),
  },
  { title: "An endless shaft", values: { jets: "<<>><><><>>>" } },
  {
    title: "Own rocks",
    values: {
      jets: "<<<<>>>>><<><>>>>>><<<<<<<>><>><<>>>><",
      rocks: "1000, 2^64",
      width: "9",
      spawnX: "3",
      pieces: "###\n.#.\n\n#.#\n###\n\n##.\n.##\n\n#\n\n#.\n##",
    },
  },
  {
    title: "No known proof",
    values: {
      jets: ">><<<><<",
      rocks: "2022, 10^12",
      width: "8",
      spawnX: "0",
      spawnGap: "4",
      pieces: "#.#\n\n#",
      time: "1",
    },
  },
];
