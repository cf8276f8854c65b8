import { defineView } from "../../shell/view";

export const clearsView = defineView({
  id: "clears",
  title: "Perfect clears",
  purpose: "Perfect clears",
  schema: {},
  examples: [],
  Body: () => null,
});
