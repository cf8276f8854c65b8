// What lies over the field while the game stands still.
import * as api from "omino-api";
import type { JSX } from "preact";
import type { Order } from "./controls";
import type { State } from "./live_game";

function messageOf(state: State): { words?: string; action?: [string, Order] } {
  switch (state.phase) {
    case api.OMINO_SESSION_PAUSED:
      return state.placed
        ? { words: "Paused", action: ["Go on", "pause"] }
        : { action: [state.agent_plays ? "Watch" : "Play", "pause"] };
    case api.OMINO_SESSION_READY:
      return { words: "Move to start" };
    case api.OMINO_SESSION_WON:
      return { words: `Finished in ${state.clock}`, action: ["Play another", "newGame"] };
    case api.OMINO_SESSION_LOST:
      return { words: "Game over", action: ["Play another", "newGame"] };
    case api.OMINO_SESSION_QUEUE_ENDED:
      return { words: "No more pieces", action: ["Try again", "restart"] };
    default:
      return {};
  }
}

export function Banner(props: { state: State; obey: (order: Order) => void }): JSX.Element {
  const { words, action } = messageOf(props.state);
  return (
    <div class="banner" role="status">
      {words && <p>{words}</p>}
      {action && (
        <button type="button" class="primary" onClick={() => props.obey(action[1])}>
          {action[0]}
        </button>
      )}
    </div>
  );
}
