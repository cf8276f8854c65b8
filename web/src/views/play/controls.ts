// The player's keys and repeat rates. They are kept apart from the work, so no example resets them.
import * as api from "omino-api";
import { useState } from "preact/hooks";
import { failureOf, type Failure } from "../../library/failure";
import { whole } from "../../library/numbers";
import { complete, text, type Values } from "../../shell/schema";
import { keep, kept } from "../../shell/storage";
import type { Rates } from "./repeater";

export const MOVES = {
  left: { title: "Left", key: api.OMINO_KEY_LEFT },
  right: { title: "Right", key: api.OMINO_KEY_RIGHT },
  down: { title: "Soft drop", key: api.OMINO_KEY_DOWN },
  drop: { title: "Hard drop", key: api.OMINO_KEY_DROP },
  cw: { title: "Turn right", key: api.OMINO_KEY_CW },
  ccw: { title: "Turn left", key: api.OMINO_KEY_CCW },
  half: { title: "Half turn", key: api.OMINO_KEY_HALF },
  hold: { title: "Hold", key: api.OMINO_KEY_HOLD },
};

export const ORDERS = {
  newGame: { title: "New game" },
  pause: { title: "Pause" },
  restart: { title: "Restart" },
  undo: { title: "Take back" },
  hint: { title: "Hint" },
  agent: { title: "Agent" },
};

export type Move = keyof typeof MOVES;
export type Order = keyof typeof ORDERS;
export type Action = Move | Order;

export const ACTIONS = { ...MOVES, ...ORDERS };
export const isMove = (action: Action): action is Move => action in MOVES;
export const rulesHave = (keys: number, move: Move): boolean =>
  Boolean((keys >> MOVES[move].key) & 1);

/** An action has the codes of its keys, with spaces between them. */
const schema = {
  left: text("ArrowLeft"),
  right: text("ArrowRight"),
  down: text("ArrowDown"),
  drop: text("Space"),
  cw: text("ArrowUp KeyX"),
  ccw: text("KeyZ"),
  half: text("KeyV"),
  hold: text("KeyC"),
  newGame: text("KeyN"),
  pause: text("KeyP Escape"),
  restart: text("KeyR"),
  undo: text("KeyU Backspace"),
  hint: text("KeyH"),
  agent: text("KeyA"),
  das: text("170"),
  arr: text("35"),
  softDrop: text("35"),
};
type Choices = Values<typeof schema>;

const NAME = "play:controls";
const MOST_MS = 1000;
const ARROWS: Record<string, string | undefined> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

export interface Controls {
  values: Choices;
  set: (changes: Partial<Choices>) => void;
  reset: () => void;
  /** Takes that key from any other action. */
  bind: (action: Action, code: string) => void;
  actionOf: (code: string) => Action | undefined;
  /** A rate that is mistyped has its usual value meanwhile. */
  rates: Rates;
  failure?: Failure;
}

export const codesOf = (keys: string): string[] => keys.split(" ").filter(Boolean);

/** Such as "X" for "KeyX", and "Shift Left" for "ShiftLeft". */
export const keyName = (code: string): string =>
  ARROWS[code.replace(/^Arrow/, "")] ??
  code.replace(/^(Key|Digit)/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");

function ratesOf(values: Choices): Pick<Controls, "rates" | "failure"> {
  let failure: Failure | undefined;
  const rate = (name: keyof Rates): number => {
    const usual = Number(schema[name].initial);
    try {
      return whole(name, values[name], 0, MOST_MS) ?? usual;
    } catch (error) {
      failure ??= failureOf(error);
      return usual;
    }
  };
  return { rates: { das: rate("das"), arr: rate("arr"), softDrop: rate("softDrop") }, failure };
}

export function useControls(): Controls {
  const [values, setValues] = useState(() => complete(schema, kept(NAME) ?? {}));
  const set = (changes: Partial<Choices>): void => {
    keep(NAME, { ...values, ...changes });
    setValues({ ...values, ...changes });
  };
  const actionOf = (code: string): Action | undefined =>
    (Object.keys(ACTIONS) as Action[]).find((action) => codesOf(values[action]).includes(code));
  const bind = (action: Action, code: string): void => {
    const loser = actionOf(code) ?? action;
    const rest = codesOf(values[loser]).filter((other) => other !== code);
    set({ [loser]: rest.join(" "), [action]: code });
  };
  const reset = (): void => set(complete(schema, {}));
  return { values, set, reset, bind, actionOf, ...ratesOf(values) };
}
