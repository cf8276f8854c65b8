import { OMINO_PROOF_FRONTS, type omino_run_in, type omino_tower_options_in } from "omino-api";
import type { Bytes, Handle } from "../../library/c_types";
import { badInput, failureOf, LibraryError, type Failure } from "../../library/failure";
import { runOf, whole } from "../../library/numbers";
import type { Scope } from "../../library/scope";
import { recordFilm, type Film } from "./film";
import { countsIn, type Values } from "./schema";

type Tower = Handle<"omino_tower">;

const MOST_COUNTS = 100;
/** As many as the command traces. */
const TRACED_ROCKS = 10_000n;
const FILMED_PERIODS = 3;
const LEAST_FILMED = 60;
const FILMED_WITHOUT_PROOF = 2022n;

/** After `start` rocks, every `period` rocks add `rise` rows. */
export interface Proof {
  hasFronts: boolean;
  start: number;
  period: number;
  rise: number;
}

/** rocks = early + periods × period, and so height = earlyHeight + periods × rise. */
export interface Sum {
  periods: string;
  early: number;
  earlyHeight: number;
}

/** Numbers of any size are digits, since writing out a long one is slow. */
export interface Answer {
  typed: string;
  rocks: string;
  /** Absent if the run ended before it got there. */
  height?: string;
  sum?: Sum;
}

export interface Heights {
  answers: Answer[];
  proof?: Proof;
  /** Why some counts have no height. */
  shortfall?: Failure;
  film: Film;
}

/** Adds one setting at a time, so that a refusal is about the field that caused it. */
function readRules(scope: Scope, values: Values): omino_tower_options_in & { width: number } {
  const fields: Record<string, omino_tower_options_in> = {
    pieces: { pieces: values.pieces.trim() ? values.pieces : null },
    width: { width: whole("width", values.width) ?? 7 },
    spawnGap: { spawn_gap: whole("spawnGap", values.spawnGap) },
    spawnX: { spawn_x: whole("spawnX", values.spawnX) },
  };
  const rules = { width: 64, spawn_x: 0 };
  for (const [field, setting] of Object.entries(fields))
    scope.about(field, () => scope.c.omino_tower_new("<", 1, Object.assign(rules, setting)));
  return rules;
}

async function readTower(scope: Scope, values: Values): Promise<{ tower: Tower; width: number }> {
  const { jets, jetFile } = values;
  const rules = readRules(scope, values);
  const bytes = jetFile && new Uint8Array(await jetFile.arrayBuffer());
  const tower = scope.about("jets", () =>
    bytes
      ? scope.c.omino_tower_read(scope.file("jets.txt", bytes), rules)
      : scope.c.omino_tower_new(jets, new TextEncoder().encode(jets).length, rules),
  );
  return { tower, width: rules.width };
}

function readCounts(scope: Scope, typed: string[]): bigint[] {
  const { c } = scope;
  if (typed.length > MOST_COUNTS) throw badInput("rocks", `give at most ${MOST_COUNTS} counts`);
  return scope.about("rocks", () =>
    typed.map((count) => BigInt(c.omino_number_text(c.omino_number_parse(count)))),
  );
}

const largestOf = (counts: bigint[]): bigint => counts.reduce((a, b) => (a > b ? a : b));
const atMost = (count: bigint, most: bigint): number => Number(count < most ? count : most);

async function heightOf(
  { c }: Scope,
  tower: Tower,
  rocks: bigint,
  run: omino_run_in = {},
): Promise<bigint> {
  const limbs: bigint[] = [];
  for (let rest = rocks; rest; rest >>= 64n) limbs.push(BigInt.asUintN(64, rest));
  const height = new BigUint64Array(limbs.length + 1);
  await c.omino_tower_big_height(tower, BigUint64Array.from(limbs), limbs.length, run, height);
  return height.reduceRight((sum, limb) => (sum << 64n) | limb, 0n);
}

function proofOf({ c }: Scope, tower: Tower): Proof | undefined {
  const proof = c.omino_tower_proof(tower);
  if (!proof?.period) return undefined;
  return {
    hasFronts: proof.kind === OMINO_PROOF_FRONTS,
    start: Number(proof.start),
    period: Number(proof.period),
    rise: Number(proof.rise),
  };
}

/** The terms of the library's height, for the reader to check. */
async function sumFor(scope: Scope, tower: Tower, rocks: bigint): Promise<Sum | undefined> {
  const proof = proofOf(scope, tower);
  if (!proof || rocks < proof.start + proof.period) return undefined;
  const periods = (rocks - BigInt(proof.start)) / BigInt(proof.period);
  const early = rocks - periods * BigInt(proof.period);
  const earlyHeight = Number(await heightOf(scope, tower, early));
  return { periods: String(periods), early: Number(early), earlyHeight };
}

/** A run that is cut short leaves the tower as far as it got. */
function cutShort(error: unknown): Failure {
  if (error instanceof LibraryError) return failureOf(error);
  throw error;
}

async function heights(scope: Scope, values: Values): Promise<Heights> {
  const typed = countsIn(values.rocks);
  const counts = readCounts(scope, typed);
  const run = runOf(values);
  const { tower, width } = await readTower(scope, values);
  const largest = largestOf(counts);
  const shortfall = await heightOf(scope, tower, largest, run).then(() => undefined, cutShort);

  const answers: Answer[] = [];
  for (const [i, rocks] of counts.entries()) {
    // A count that the tower has reached takes no time.
    const height = await heightOf(scope, tower, rocks, { seconds: 1e-9 }).then(
      String,
      () => undefined,
    );
    const sum = await sumFor(scope, tower, rocks);
    answers.push({ typed: typed[i] ?? "", rocks: String(rocks), height, sum });
  }

  const proof = proofOf(scope, tower);
  const filmed = proof
    ? Math.max(proof.start + FILMED_PERIODS * proof.period, LEAST_FILMED)
    : atMost(largest, FILMED_WITHOUT_PROOF);
  return { answers, proof, shortfall, film: await recordFilm(scope, tower, width, filmed) };
}

/** What the command writes under that name: a trace if it is CSV, and else a picture. */
async function towerFile(
  scope: Scope,
  { values, name }: { values: Values; name: string },
): Promise<{ bytes: Bytes; notes: string[] }> {
  const { c } = scope;
  const largest = largestOf(readCounts(scope, countsIn(values.rocks)));
  const { tower } = await readTower(scope, values);
  const known = scope.notes.length;
  const bytes = await scope.saved(name, async (path) => {
    if (name.endsWith(".csv"))
      return c.omino_tower_save_trace(tower, atMost(largest, TRACED_ROCKS), path, {});
    await heightOf(scope, tower, largest, runOf(values));
    await c.omino_tower_save_picture(tower, path, {});
  });
  return { bytes, notes: scope.notes.slice(known) };
}

export const towerJobs = { heights, towerFile };
