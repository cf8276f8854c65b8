// Opens the library's session that the fields describe.
import type { Handle } from "../../library/c_types";
import { badInput } from "../../library/failure";
import { bigWhole, decimal, whole } from "../../library/numbers";
import type { Scope } from "../../library/scope";
import { GAME_FIELDS, type GameValues } from "./values";

export type Session = Handle<"omino_session">;

/** They are read on the page's own thread, at each key. */
const LONGEST_TEXT = 200_000;
/** The command's limit, so that its JSON can hold them. */
const MOST_GAMES = 2n ** 53n - 1n;

function textOf(field: string, typed = ""): string | undefined {
  if (typed.length > LONGEST_TEXT) throw badInput(field, "this takes at most 200,000 characters");
  return typed.trim() ? typed : undefined;
}

function open({ c }: Scope, given: Partial<GameValues>, snapshot?: string): Session {
  const count = (field: keyof GameValues, least: number, most: number): number | undefined =>
    whole(field, given[field] ?? "", least, most);
  const game = {
    rules: given.rules,
    seed: bigWhole("seed", given.seed ?? "", 0n, MOST_GAMES),
    number: bigWhole("game", given.game ?? "", 0n, MOST_GAMES),
    garbage: decimal("garbage", given.garbage ?? "", 0, 2),
    preview: count("preview", 0, 6),
    width: count("width", 4, 16),
    height: count("height", 4, 60),
    board: textOf("board", given.board),
    queue: textOf("queue", given.queue?.trim()),
    hold: textOf("hold", given.hold?.trim()),
  };
  const options = {
    lines: count("lines", 1, 1e9),
    level: count("level", 1, 20),
    page: count("page", 1, 1e6),
    snapshot,
  };
  return c.omino_session_new(c.omino_agent_read(given.agent ?? "best"), game, options);
}

/** One call takes all the fields, so a failure is blamed on the first that brings it about. */
export function openSession(scope: Scope, values: GameValues, snapshot?: string): Session {
  try {
    return open(scope, values, snapshot);
  } catch (error) {
    const given: Partial<GameValues> = {};
    for (const field of [...GAME_FIELDS, "agent"] as const) {
      given[field] = values[field];
      scope.about(field, () => open(scope, given));
    }
    throw error;
  }
}
