// A film's time. Each push takes one moment, and so does each fall, and each rest before a new rock.
import { heightAfter, type Film, type Rock } from "./film";

export interface Frame {
  /** How many rocks lie at rest. */
  landed: number;
  /** Of the tower. It grows smoothly, for the camera to follow. */
  height: number;
  falling?: { rock: Rock; x: number; y: number };
  /** The latest push among the film's, or -1. */
  push: number;
  caption: string;
}

/** When the rock of that index appears. */
export function entryOf({ rocks, jets }: Film, index: number): number {
  return 2 * (rocks[index]?.firstPush ?? jets.length) + index;
}

/** When so many rocks have just come to rest. */
export const restOf = (film: Film, count: number): number => Math.max(entryOf(film, count) - 1, 0);

export const endOf = (film: Film): number => restOf(film, film.rocks.length);

function indexAt(film: Film, moment: number): number {
  let [low, high] = [0, film.rocks.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (entryOf(film, middle) <= moment) low = middle;
    else high = middle - 1;
  }
  return low;
}

const between = (from: number, to: number, share: number): number => from + (to - from) * share;

export function frameAt(film: Film, moment: number): Frame {
  const index = indexAt(film, moment);
  const rock = film.rocks[index];
  if (!rock) return { landed: 0, height: 0, push: -1, caption: "" };
  const { pushes, firstPush } = rock;
  const time = moment - entryOf(film, index);
  const move = Math.floor(time);
  const push = firstPush + Math.ceil(move / 2) - 1;
  if (move >= 2 * pushes)
    return { landed: index + 1, height: rock.height, push, caption: "comes to rest" };

  const xAfter = (moves: number): number =>
    moves ? (film.columns[firstPush + Math.ceil(moves / 2) - 1] ?? 0) : film.spawnX;
  const yAfter = (moves: number): number =>
    rock.y + Math.max(pushes - 1 - Math.floor(moves / 2), 0);
  const x = between(xAfter(move), xAfter(move + 1), time - move);
  const y = between(yAfter(move), yAfter(move + 1), time - move);
  const height = between(heightAfter(film, index), rock.height, time / (2 * pushes));

  const side = film.jets[push] === "<" ? "left" : "right";
  let caption = move ? "falls one row" : "appears";
  if (move % 2)
    caption = xAfter(move) === xAfter(move - 1) ? `cannot go ${side}` : `is pushed ${side}`;
  return { landed: index, height, falling: { rock, x, y }, push, caption };
}
