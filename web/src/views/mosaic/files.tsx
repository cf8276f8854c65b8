// The files of a mosaic, and the command that makes the same one.
import type { JSX } from "preact";
import { Command, option, resultOf, Saves, type Offer } from "../../ui/command";
import { pictureFileOf } from "./examples";
import type { Made } from "./use_mosaic";
import { colorsOf, tableFileName, tableOf } from "./values";

const PICTURE = "picture.png";

interface Props {
  made: Made;
  /** Do the drawings bear the colours' numbers? */
  labels: boolean;
}

export function MosaicFiles({ made: { snapshot }, labels }: Props): JSX.Element {
  const offers = (names: string[], isPartsList = false): Offer[] =>
    names.map((name) => ({
      name,
      content: () => resultOf("mosaicFile", { snapshot, name, isPartsList, labels }),
    }));
  return (
    <div class="mosaic-files">
      <Saves label="To build it" offers={offers(["instructions.html"])} />
      <Saves label="To buy the parts" offers={offers(["parts.csv", "bricklink.xml"], true)} />
      <Saves label="As a picture" offers={offers(["mosaic.png", "mosaic.svg"])} />
      <Saves label="As a tiling" offers={offers(["mosaic.json", "mosaic.csv"])} />
    </div>
  );
}

export function MosaicCommand({ made: { values, steps }, labels }: Props): JSX.Element {
  const sides = [values.width, values.height].filter((side) => side.trim()).map(Number);
  const words = [
    "mosaic",
    PICTURE,
    ...option("--resize", sides.join("x")),
    ...option("--poster", values.kind === "poster"),
    ...option("--colors", colorsOf(values).colors),
    ...option("--max-colors", values.maxColors),
    ...option("--contrast", Number(values.contrast) !== 1 && values.contrast),
    ...option("--dither", values.dither),
    ...option("--pieces", values.pieces),
    ...option("--stock", tableOf(values, "stock") && tableFileName("stock")),
    ...option("--seed", values.seed),
    ...option("--work", String(steps)),
    ...option("-o", "mosaic.png"),
    ...option("--labels", labels),
    ...option("--parts", "parts.csv"),
  ];
  const tables = (["palette", "stock"] as const).flatMap((name) => {
    const table = tableOf(values, name);
    return table ? [{ name: tableFileName(name), content: () => table }] : [];
  });
  const content = (): Promise<Blob> =>
    resultOf("croppedPng", { file: pictureFileOf(values), crop: values.crop });
  return <Command words={words} inputs={[{ name: PICTURE, content }, ...tables]} />;
}
