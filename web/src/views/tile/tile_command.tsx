// The command that states the same problem.
import type { JSX } from "preact";
import { Command, option, resultOf, type Offer } from "../../ui/command";
import { countsBoards, pieceInputs, seeksRectangle, startInput, targetInput } from "./values";
import type { InputFile, Values } from "./values";

const offerOf = ({ name, content }: InputFile): Offer => ({ name, content: () => content });

function targetOf(values: Values, isPicture: boolean): { words: string[]; inputs: Offer[] } {
  if (seeksRectangle(values)) return { words: ["--smallest"], inputs: [] };
  const { targetFile, width, height } = values;
  const input = targetInput(values);
  const given =
    isPicture && targetFile
      ? { name: "target.png", content: () => resultOf("tilePicture", targetFile) }
      : typeof input === "string"
        ? input
        : offerOf(input);
  const words = [
    typeof given === "string" ? given : given.name,
    ...option("--leave", values.leave),
    ...option("--invert", values.invert),
    ...option("--threshold", values.threshold),
    ...option("--resize", height.trim() ? `${width.trim()}x${height.trim()}` : width),
  ];
  return { words, inputs: typeof given === "string" ? [] : [given] };
}

function jobWords(values: Values, nth: number): string[] {
  if (values.job === "count")
    return [
      ...option("--unique", values.unique),
      ...option("--pack", values.packings),
      ...option("--list", !countsBoards(values) && String(nth)),
    ];
  const own =
    values.job === "pack"
      ? option("--best", values.best && !values.smallest)
      : [
          ...option("--no-overhang", !values.overhang),
          ...option("--exact", values.exact),
          ...option("--mix", values.mix),
        ];
  return [...own, ...option("--seed", values.seed)];
}

interface Props {
  values: Values;
  isPicture: boolean;
  /** The solution of a count that shows. */
  nth: number;
}

export function TileCommand({ values, isPicture, nth }: Props): JSX.Element {
  const target = targetOf(values, isPicture);
  const { list, files } = pieceInputs(values);
  const start = startInput(values);
  const words = [
    values.job,
    ...target.words,
    "--pieces",
    list,
    ...option("--forbid", values.forbid),
    ...option("--no-rotate", !values.rotate),
    ...option("--no-flip", !values.flip),
    ...option("--start", start?.name),
    ...jobWords(values, nth),
    ...option("--time", values.time),
  ];
  const others = [...files, ...(start ? [start] : [])].map(offerOf);
  return <Command words={words} inputs={[...target.inputs, ...others]} />;
}
