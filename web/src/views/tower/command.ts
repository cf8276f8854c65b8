// The command that gives the same heights, and the files that it writes.
import { announce } from "../../ui/announcer";
import { option, resultOf, type Offer } from "../../ui/command";
import { countsIn, schema, type Values } from "./schema";

const PLAIN_JETS = /^[<>]{1,80}$/;

export function commandFor(values: Values): { words: string[]; inputs: Offer[] } {
  const { jets, jetFile, pieces, rocks } = values;
  const words = ["tower"];
  const inputs: Offer[] = [];
  const file = (name: string, content: BlobPart): string => {
    inputs.push({ name, content: () => content });
    return name;
  };
  const setting = (name: "width" | "spawnX" | "spawnGap"): string =>
    values[name].trim() || schema[name].initial;

  if (!jetFile && PLAIN_JETS.test(jets)) words.push("--jets", jets);
  else words.push(file("jets.txt", jetFile ?? jets));
  // The command answers its default counts together or not at all, and the page each on its own.
  for (const count of countsIn(rocks)) words.push("--rocks", count);
  if (setting("width") !== schema.width.initial) words.push("--width", setting("width"));
  const spawn = `${setting("spawnX")},${setting("spawnGap")}`;
  if (spawn !== `${schema.spawnX.initial},${schema.spawnGap.initial}`) words.push("--spawn", spawn);
  if (pieces.trim()) words.push("--pieces", file("rocks.txt", pieces));
  return { words: [...words, ...option("--time", values.time)], inputs };
}

/** A run that was cut short has no picture. */
export function offersFor(values: Values, hasPicture: boolean): Offer[] {
  const names = ["trace.csv", ...(hasPicture ? ["tower.png", "tower.svg", "tower.txt"] : [])];
  return names.map((name) => ({
    name,
    async content() {
      const { bytes, notes } = await resultOf("towerFile", { values, name });
      if (notes.length) announce(notes.join(" "));
      return bytes;
    },
  }));
}
