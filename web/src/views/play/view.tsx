import { defineView } from "../../shell/view";

export const playView = defineView({
  id: "play",
  title: "Play",
  purpose: "Play",
  schema: {},
  examples: [],
  Body: () => null,
});
