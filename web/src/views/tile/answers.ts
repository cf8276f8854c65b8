// Jobs that tile, pack, list and count.
import * as api from "omino-api";
import { TARGET } from "../../drawing/picture";
import type { Bytes, Handle } from "../../library/c_types";
import { LibraryError } from "../../library/failure";
import { runOf } from "../../library/numbers";
import type { Scope } from "../../library/scope";
import { tilingPng } from "../../pictures/png";
import { blankBoard, type Board } from "./board";
import { boardOf, laidOf, parsed, readPieces, readStart } from "./reading";
import { readTable, readTarget, targetPath } from "./reading";
import { countsBoards, seeksRectangle, type Values } from "./values";

type Tiling = Handle<"omino_tiling">;

export interface Copies {
  piece: string;
  count: number;
}

/** The fields of the command's JSON that the page shows. */
export interface Report {
  width?: number;
  height?: number;
  target_cells?: number;
  pieces?: number;
  used?: Copies[];
  left_over?: Copies[];
  missing?: number;
  excess?: number;
  errors?: number;
  bare?: number;
  lower_bound?: number;
  bound_reason?: string | null;
  optimal?: boolean;
  price?: number;
  price_bound?: number;
  fits?: boolean | null;
  reason?: string | null;
  stopped?: "optimal" | "stalled" | "time" | "work" | "interrupt";
  seconds?: number;
}

export interface Answer {
  report: Report;
  /** Absent if there is no tiling to show. */
  tiling?: { board: Board; snapshot: Blob };
  /** Why there is none. */
  refusal?: { isProved: boolean; reason: string };
}

interface Problem {
  target: Handle<"omino_grid"> | null;
  pieces: Handle<"omino_pieces">;
  start: Tiling | null;
  run: api.omino_run_in;
  labels?: Board["labels"];
}

async function readProblem(scope: Scope, values: Values): Promise<Problem> {
  const run = runOf(values);
  const pieces = await readPieces(scope, values);
  if (seeksRectangle(values)) return { target: null, pieces, start: null, run };
  const { grid: target } = await readTarget(scope, values);
  const start = await readStart(scope, values, target, pieces);
  return { target, pieces, start, run, labels: (await readTable(scope, values))?.labels };
}

function answerWith(scope: Scope, problem: Problem, tiling: Tiling, given?: Report): Answer {
  const { c } = scope;
  const { target, pieces, labels } = problem;
  const report = given ?? (parsed(c.omino_tiling_report(tiling)) as Report);
  const { width = 0, height = 0 } = report;
  const bare = target ? boardOf(scope, target) : blankBoard(width, height, TARGET);
  const board = { ...bare, labels, laid: laidOf(scope, tiling, pieces) };
  return { report, tiling: { board, snapshot: new Blob([c.omino_tiling_snapshot(tiling)]) } };
}

const NO_ANSWER: number[] = [api.OMINO_IMPOSSIBLE, api.OMINO_LIMIT, api.OMINO_CANCELLED];

/** Rethrows what is a failure, and not an answer of no or undecided. */
function refusalOf(error: unknown): NonNullable<Answer["refusal"]> {
  if (!(error instanceof LibraryError) || !NO_ANSWER.includes(error.status)) throw error;
  return { isProved: error.status === api.OMINO_IMPOSSIBLE, reason: error.message };
}

async function tile(scope: Scope, problem: Problem, values: Values): Promise<Answer> {
  const { target, pieces, start, run } = problem;
  const { overhang, exact, mix } = values;
  const options = { pieces, start, overhang, exact, flags: mix ? api.OMINO_TILE_MIX : 0 };
  try {
    return answerWith(scope, problem, await scope.c.omino_tile(target, options, run));
  } catch (error) {
    const refusal = refusalOf(error);
    const { status, results } = error as LibraryError;
    const best = results[0] as Tiling;
    const isKept = best && status === api.OMINO_CANCELLED;
    return isKept ? answerWith(scope, problem, best) : { report: {}, refusal };
  }
}

async function pack(scope: Scope, problem: Problem, values: Values): Promise<Answer> {
  const { target, pieces, start, run } = problem;
  const options = { pieces, start, best: values.best && !values.smallest };
  const [packing, json] = await scope.c.omino_report_pack(target, options, run);
  const report = parsed(json) as Report;
  if (packing) return answerWith(scope, problem, packing, report);
  return { report, refusal: { isProved: report.fits === false, reason: report.reason ?? "" } };
}

const countOptions = (
  { pieces, start }: Pick<Problem, "pieces" | "start">,
  { unique, packings }: Values,
): api.omino_count_options_in => ({
  pieces,
  start,
  unique,
  flags: packings ? api.OMINO_COUNT_PACKINGS : 0,
});

/** The list has the same order on every run, so nothing need be kept between two steps. */
async function listed(
  scope: Scope,
  problem: Problem,
  values: Values,
  nth: number,
): Promise<Answer> {
  let answer: Answer = { report: {} };
  let seen = 0;
  const take = (tiling: Tiling): boolean => {
    if (++seen === nth) answer = answerWith(scope, problem, tiling);
    return seen < nth;
  };
  try {
    await scope.c.omino_list(problem.target, countOptions(problem, values), problem.run, take);
  } catch (error) {
    answer.refusal = refusalOf(error);
  }
  return answer;
}

/** `nth` says which solution of a count, from 1. */
export async function tileAnswer(
  scope: Scope,
  { values, nth }: { values: Values; nth: number },
): Promise<Answer> {
  const problem = await readProblem(scope, values);
  if (values.job === "count") return listed(scope, problem, values, nth);
  return (values.job === "pack" ? pack : tile)(scope, problem, values);
}

export interface Count {
  /** In decimal. */
  total?: string;
  boards?: { leave: string[]; count: string }[];
  refusal?: Answer["refusal"];
}

export async function tileCount(scope: Scope, values: Values): Promise<Count> {
  const { c } = scope;
  try {
    if (countsBoards(values)) {
      const pieces = await readPieces(scope, values);
      const options = countOptions({ pieces, start: null }, values);
      const path = await targetPath(scope, values);
      const count = (): Promise<Bytes> =>
        c.omino_report_boards(path, values.leave.trim(), options, runOf(values));
      return parsed(await scope.about("leave", count)) as Count;
    }
    const problem = await readProblem(scope, values);
    const number = await c.omino_count(problem.target, countOptions(problem, values), problem.run);
    return { total: c.omino_number_text(number) };
  } catch (error) {
    return { refusal: refusalOf(error) };
  }
}

export async function tileFile(
  scope: Scope,
  { snapshot, format }: { snapshot: Blob; format: string },
): Promise<BlobPart> {
  const { c } = scope;
  const bytes = new Uint8Array(await snapshot.arrayBuffer());
  const tiling = c.omino_tiling_restore(bytes, bytes.length);
  if (format === "png") return tilingPng(scope, tiling);
  const isParts = format === "parts";
  const file = isParts
    ? c.omino_tiling_render_parts(tiling, "csv")
    : c.omino_tiling_render(tiling, format);
  return new Blob([file]);
}
