import match from "../../../../examples/data/match.txt";
import { attachment, choice, flag, text, type Values as ValuesOf } from "../../shell/schema";

export const RULES = {
  guideline: "Guideline: today's game",
  tetrio: "TETR.IO",
  jstris: "Jstris",
  tetrix: "Tetrix: no kicks, no hold",
  simple: "Simple: only for agents",
};

export const AGENTS = {
  best: "best: the strongest",
  omino1: "omino1: looks ahead, to survive",
  dt20: "dt20",
  dt10: "dt10",
  bcts: "bcts",
  dellacherie: "dellacherie",
  tetrix8: "tetrix8: only under Tetrix",
  tetrix7: "tetrix7: only under Tetrix",
};

const namesOf = (titles: object): [string, ...string[]] =>
  Object.keys(titles) as [string, ...string[]];

/** These fix a game: a change to one of them starts another. Each may rest on those before it. */
export const GAME_FIELDS = [
  "rules",
  "seed",
  "game",
  "lines",
  "level",
  "garbage",
  "preview",
  "width",
  "height",
  "board",
  "page",
  "queue",
  "hold",
] as const;

export const schema = {
  mode: choice("game", "replay"),
  rules: choice(...namesOf(RULES)),
  seed: text("1"),
  game: text(),
  lines: text(),
  level: text(),
  garbage: text(),
  preview: text(),
  width: text(),
  height: text(),
  board: text(),
  page: text(),
  queue: text(),
  hold: text(),
  agent: choice(...namesOf(AGENTS)),
  watch: flag(true),
  speed: choice("2", "1", "3", "4", "5", "6"),
  replay: text(match),
  /** Takes the place of `replay`. */
  file: attachment(),
};

export type Values = ValuesOf<typeof schema>;
export type GameValues = Pick<Values, (typeof GAME_FIELDS)[number] | "agent">;

export const gameKey = (values: GameValues): string =>
  JSON.stringify(GAME_FIELDS.map((field) => values[field].trim()));

/** Short, so that it can be typed again. */
export const freshSeed = (): string => String(Math.floor(Math.random() * 1e6));
