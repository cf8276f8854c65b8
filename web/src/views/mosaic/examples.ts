import balloon from "../../../../examples/data/balloon.png";
import bricks from "../../../../examples/data/bricks.csv";
import sunset from "../../../../examples/data/sunset.png";
import type { Example } from "../../shell/view";
import { PRICED_PLATES, type Values } from "./values";

const SAMPLES: Record<Values["sample"], File> = {
  balloon: new File([balloon], "balloon.png"),
  sunset: new File([sunset], "sunset.png"),
};

export const pictureFileOf = ({ picture, sample }: Values): File => picture ?? SAMPLES[sample];

export const examples: Example<Values>[] = [
  { title: "Balloon in bricks", values: {} },
  {
    title: "At the lowest price",
    values: {
      sample: "sunset",
      width: "48",
      height: "48",
      crop: "54,0,128,128",
      pieces: PRICED_PLATES,
    },
  },
  {
    title: "Tetromino poster",
    values: { sample: "sunset", width: "60", kind: "poster", colors: "count", colorCount: "24" },
  },
  { title: "From a box of bricks", values: { width: "32", stock: bricks } },
  {
    title: "Dithered greys",
    values: {
      sample: "sunset",
      width: "72",
      colors: "list",
      colorList: "Black, Dark Bluish Gray, Light Bluish Gray, White",
      dither: true,
      contrast: "1.2",
    },
  },
];
