import type { JSX } from "preact";
import { defineView, type BodyProps } from "../../shell/view";
import { Segments } from "../../ui/fields";
import { OptionLabels } from "../../ui/message";
import { GameView } from "./game_view";
import "./play.css";
import { ReplayView } from "./replay_view";
import { schema, type Values } from "./values";

const LABELS = {
  board: "Board",
  page: "Page of the fumen",
  hold: "On hold",
  level: "First level",
  size: "Width and Height",
};

function Body(props: BodyProps<Values>): JSX.Element {
  const { values, set } = props.work;
  return (
    <OptionLabels.Provider value={LABELS}>
      <div class="columns">
        <Segments
          label="What to do"
          options={{ game: "Play a game", replay: "See a replay" }}
          value={values.mode}
          onChange={(mode) => set({ mode })}
        />
        <GameView {...props} />
        {values.mode === "replay" && <ReplayView {...props} />}
      </div>
    </OptionLabels.Provider>
  );
}

export const playView = defineView({
  id: "play",
  title: "Play",
  purpose: "Play falling blocks, watch an agent, or step through a replay.",
  schema,
  examples: [
    { title: "An agent at play", values: {} },
    { title: "40-line sprint", values: { watch: false, rules: "tetrio", lines: "40" } },
    {
      title: "T-spin puzzle",
      values: { watch: false, board: "XX........\nX...XXXXXX\nXX.XXXXXXX", queue: "OT" },
    },
    { title: "Dig through garbage", values: { watch: false, garbage: "0.3" } },
    { title: "1,000 pieces a second", values: { rules: "simple", agent: "dt20", speed: "5" } },
    { title: "A match of two bots", values: { mode: "replay" } },
  ],
  Body,
});
