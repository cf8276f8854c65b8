// The game, its settings and its command.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BodyProps } from "../../shell/view";
import type { Work } from "../../shell/work";
import { Command, option, resultOf, Saves } from "../../ui/command";
import { FailureMessage } from "../../ui/message";
import { useControls } from "./controls";
import { ControlsCard } from "./controls_card";
import { GameCard } from "./game_card";
import { GameSettings } from "./game_settings";
import { LiveGame, type State } from "./live_game";
import { schema, type Values } from "./values";

/** Any other board goes in a file, since the command might take it for a file's name. */
const PLAIN_BOARD = /^([#._/XGIJLOSTZ]{1,250}|v115@[\w+/?]{1,250})$/;

function PlayCommand({ values, state }: { values: Values; state: State }): JSX.Element {
  const { board, width, height } = values;
  const needsFile = Boolean(board.trim()) && !PLAIN_BOARD.test(board);
  const flags = ["game", "lines", "level", "garbage", "preview", "page", "queue", "hold"] as const;
  const unusual = (name: "rules" | "agent" | "speed"): string[] =>
    option(`--${name}`, values[name] !== schema[name].initial && values[name]);
  const words = [
    "play",
    ...unusual("rules"),
    ...option("--seed", values.seed.trim() || "1"),
    ...option("--size", (width + height).trim() && `${state.width}x${state.height}`),
    ...option("--board", needsFile ? "board.txt" : board),
    ...flags.flatMap((name) => option(`--${name}`, values[name])),
    ...unusual("agent"),
    ...unusual("speed"),
    ...option("--watch", values.watch),
  ];
  const inputs = needsFile ? [{ name: "board.txt", content: () => board }] : [];
  return <Command words={words} inputs={inputs} />;
}

/** The game follows the fields, and pauses whenever it cannot be seen. */
function useLiveGame({ values, openings }: Work<Values>, isShown: boolean): LiveGame {
  const [game] = useState(() => new LiveGame(values));
  const [, redraw] = useState<object>();
  const opened = useRef(openings);
  useLayoutEffect(() => {
    game.follow(values);
    if (opened.current !== openings) game.welcome();
    opened.current = openings;
    if (!isShown) game.pause(true);
    redraw({});
  }, [game, values, openings, isShown]);
  useEffect(() => {
    const pause = (): void => game.pause(true);
    const pauseIfHidden = (): void => {
      if (document.hidden) pause();
    };
    document.addEventListener("visibilitychange", pauseIfHidden);
    addEventListener("pagehide", pause);
    return () => {
      document.removeEventListener("visibilitychange", pauseIfHidden);
      removeEventListener("pagehide", pause);
      game.dispose();
    };
  }, [game]);
  return game;
}

export function GameView({ work, isShown }: BodyProps<Values>): JSX.Element | null {
  const { values } = work;
  const game = useLiveGame(work, isShown && values.mode === "game");
  const controls = useControls();
  const { state, failure } = game;
  if (values.mode !== "game") return null;
  const fumen = {
    name: "game.txt",
    content: () => resultOf("gameFumen", { values: game.values, snapshot: game.snapshot() }),
  };
  return (
    <>
      <div class="screen">
        {state ? (
          <GameCard game={game} work={work} controls={controls} />
        ) : (
          <div class="card">
            <p class="verdict">These settings give no game.</p>
            <p class="hint">Mend the marked field, or press Undo. Your last game is kept.</p>
            {!failure?.field && <FailureMessage failure={failure} />}
          </div>
        )}
      </div>
      <div class="settings stack">
        <GameSettings form={{ work, failure }} notes={game.notes} />
        <ControlsCard controls={controls} />
      </div>
      {state && (
        <div class="below stack">
          <div class="card">
            <Saves label="This game as a fumen" offers={[fumen]} />
          </div>
          <PlayCommand values={game.values} state={state} />
        </div>
      )}
    </>
  );
}
