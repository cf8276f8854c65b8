// The latest few games are kept, so neither a reload nor a slip in a field loses one.
import { keep, kept } from "../../shell/storage";

const NAME = "play:games";
const MOST_GAMES = 5;

type Entry = [key: string, snapshot: string];

const entries = (): Entry[] => (kept(NAME) ?? []) as Entry[];

export const keptGame = (key: string): string | undefined => new Map(entries()).get(key);

/** Without a snapshot, forgets it. */
export function keepGame(key: string, snapshot?: string): void {
  if (keptGame(key) === snapshot) return;
  const games = entries().filter(([other]) => other !== key);
  if (snapshot) games.push([key, snapshot]);
  keep(NAME, games.slice(-MOST_GAMES));
}
