// The game with its buttons. It hears the keys while the focus is anywhere in it.
import { OMINO_SESSION_PAUSED, OMINO_SPEEDS } from "omino-api";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Work } from "../../shell/work";
import { Banner } from "./banner";
import { isMove, MOVES, ORDERS, type Controls, type Move, type Order } from "./controls";
import type { LiveGame } from "./live_game";
import { Stage } from "./stage";
import { TouchPad } from "./touch_pad";
import { freshSeed, type Values } from "./values";

/** As many as a snapshot of the library has. */
const MOST_KEPT_PIECES = 100_000;

interface Props {
  game: LiveGame;
  work: Work<Values>;
  controls: Controls;
}

/** The browser's shortcuts stay its own, unless their Ctrl or Alt is one of the player's keys. */
function isShortcut(event: KeyboardEvent, { actionOf }: Controls): boolean {
  const down = { Control: event.ctrlKey, Alt: event.altKey, Meta: event.metaKey };
  return Object.entries(down).some(
    ([name, isDown]) => isDown && !actionOf(`${name}Left`) && !actionOf(`${name}Right`),
  );
}

/** Does the control that has the focus use this key itself? */
function isTaken({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) return code.startsWith("Arrow");
  return target instanceof HTMLButtonElement && (code === "Space" || code === "Enter");
}

export function GameCard({ game, work, controls }: Props): JSX.Element | null {
  const card = useRef<HTMLDivElement>(null);
  const [, redraw] = useState(game.state);
  useLayoutEffect(() => {
    game.onChange = () => redraw(game.state);
  }, [game]);
  const { state } = game;
  if (!state) return null;
  const isPaused = state.phase === OMINO_SESSION_PAUSED;

  const takeFocus = (): void => {
    card.current?.focus({ preventScroll: true });
    card.current?.scrollIntoView({ block: "nearest" });
  };
  const goOnWith = (changes: Partial<Values>, afresh = false): void => {
    game.follow({ ...game.values, ...changes }, afresh);
    game.pause(false);
    work.set(changes);
  };
  const orders: Record<Order, () => void> = {
    newGame: () => goOnWith({ seed: freshSeed(), game: "", watch: false }, true),
    pause: () => game.pause(game.isGoing),
    restart: () => goOnWith({}, true),
    undo: () => {
      if (!game.state?.can_undo) return;
      game.undo();
      goOnWith({ watch: false });
    },
    hint: () => game.toggleHint(),
    agent: () => goOnWith({ watch: !game.values.watch }),
  };
  const obey = (order: Order): void => {
    takeFocus();
    orders[order]();
  };
  const onHold = (move: Move): void => {
    if (game.isGoing) game.hold(MOVES[move].key, controls.rates);
    else if (isPaused) obey("pause");
  };
  const onRelease = (move: Move): void => game.release(MOVES[move].key);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = controls.actionOf(event.code);
    if (!action || isShortcut(event, controls) || isTaken(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (isMove(action)) onHold(action);
    else obey(action);
  };
  const onKeyUp = ({ code }: KeyboardEvent): void => {
    const action = controls.actionOf(code);
    if (action && isMove(action)) onRelease(action);
  };
  const onFocusOut = ({ relatedTarget }: FocusEvent): void => {
    if (!state.agent_plays && !card.current?.contains(relatedTarget as Node | null))
      game.pause(true);
  };

  const pressed: Partial<Record<Order, boolean>> = {
    pause: isPaused,
    hint: game.showsHint,
    agent: state.agent_plays,
  };
  const idle: Partial<Record<Order, boolean>> = {
    pause: !isPaused && !game.isGoing,
    undo: !state.can_undo,
    agent: !state.keys,
  };
  return (
    <div
      ref={card}
      class="card game"
      role="application"
      aria-label="The game"
      tabIndex={0}
      onKeyDown={onKeyDown}
      onKeyUp={onKeyUp}
      onFocusOut={onFocusOut}
    >
      <div class="orders">
        {(Object.keys(ORDERS) as Order[]).map((order) => (
          <button
            key={order}
            type="button"
            class={order === "newGame" ? "primary" : ""}
            aria-pressed={pressed[order]}
            aria-disabled={idle[order]}
            onClick={() => obey(order)}
          >
            {ORDERS[order].title}
          </button>
        ))}
      </div>
      <Stage state={state} goal={Number(game.values.lines)}>
        <Banner state={state} obey={obey} />
      </Stage>
      {state.placed >= MOST_KEPT_PIECES && (
        <p class="hint">A reload, and the saved game, keep only the first 100,000 pieces.</p>
      )}
      {state.agent_plays ? (
        <div class="watching">
          <p class="hint">
            {state.keys
              ? "An agent is playing. New game starts one of your own, and Agent takes this one over."
              : "These rules have no keys, so only an agent can play."}
          </p>
          <label>
            Speed
            <input
              type="range"
              aria-label="Speed"
              aria-valuetext={state.speed}
              min={1}
              max={OMINO_SPEEDS}
              value={work.values.speed}
              onInput={(event) => work.set({ speed: event.currentTarget.value as Values["speed"] })}
            />
            <span>{state.speed}</span>
          </label>
        </div>
      ) : (
        <TouchPad keys={state.keys} onHold={onHold} onRelease={onRelease} />
      )}
    </div>
  );
}
