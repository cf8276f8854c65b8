import { defineView } from "../../shell/view";

export const mosaicView = defineView({
  id: "mosaic",
  title: "Mosaic",
  purpose: "Mosaic",
  schema: {},
  examples: [],
  Body: () => null,
});
