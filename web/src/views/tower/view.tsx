import { defineView } from "../../shell/view";

export const towerView = defineView({
  id: "tower",
  title: "Tower",
  purpose: "Tower",
  schema: {},
  examples: [],
  Body: () => null,
});
