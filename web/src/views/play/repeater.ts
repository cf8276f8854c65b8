// Repeats the keys that are held down, at the player's own rates and not at the system's.
import { OMINO_KEY_DOWN, OMINO_KEY_LEFT, OMINO_KEY_RIGHT } from "omino-api";

/** In milliseconds. A repeat of 0 goes all the way at once. */
export interface Rates {
  das: number;
  arr: number;
  softDrop: number;
}

interface Held {
  key: number;
  rates: Rates;
  due: number;
}

function take(held: Held, every: number, now: number): number {
  if (now < held.due) return 0;
  if (every === 0) return Infinity;
  const times = 1 + Math.floor((now - held.due) / every);
  held.due += times * every;
  return times;
}

export class Repeater {
  /** Of left and right, the later one counts. */
  private sideways: Held[] = [];
  private down?: Held;

  hold(key: number, rates: Rates, now: number): void {
    this.release(key, now);
    if (key === OMINO_KEY_DOWN) this.down = { key, rates, due: now + rates.softDrop };
    if (key === OMINO_KEY_LEFT || key === OMINO_KEY_RIGHT)
      this.sideways.unshift({ key, rates, due: now + rates.das });
  }

  release(key: number, now: number): void {
    if (key === OMINO_KEY_DOWN) this.down = undefined;
    const [active, waiting] = this.sideways;
    if (active?.key === key && waiting) waiting.due = now + waiting.rates.das;
    this.sideways = this.sideways.filter((held) => held.key !== key);
  }

  /** Each key that is due, and how often. */
  takeDue(now: number): { key: number; times: number }[] {
    const [side] = this.sideways;
    const { down } = this;
    return [
      ...(side ? [{ key: side.key, times: take(side, side.rates.arr, now) }] : []),
      ...(down ? [{ key: down.key, times: take(down, down.rates.softDrop, now) }] : []),
    ].filter(({ times }) => times > 0);
  }
}
