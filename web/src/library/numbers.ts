// The numbers that people type into fields. Each is undefined if its field is empty.
import type { omino_run_in } from "omino-api";
import { badInput } from "./failure";

export function bigWhole(
  field: string,
  typed: string,
  least: bigint,
  most: bigint,
): bigint | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  if (/^\d{1,30}$/.test(text) && BigInt(text) >= least && BigInt(text) <= most) return BigInt(text);
  throw badInput(field, `this takes a whole number from ${least} to ${most}`);
}

export function whole(
  field: string,
  typed: string,
  least = 0,
  most = 2 ** 31 - 1,
): number | undefined {
  const value = bigWhole(field, typed, BigInt(least), BigInt(most));
  return value === undefined ? undefined : Number(value);
}

export function decimal(field: string, typed: string, least = 0, most = 1e9): number | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const value = /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  throw badInput(field, `this takes a number from ${least} to ${most}, with a point as in 0.5`);
}

/** From the fields `seed` and `time`. */
export function runOf({ seed = "", time = "" }: { seed?: string; time?: string }): omino_run_in {
  return {
    seed: bigWhole("seed", seed, 0n, 2n ** 64n - 1n),
    seconds: decimal("time", time, 0.001),
  };
}
