import { OMINO_ALL, OMINO_BAD_INPUT } from "omino-api";
import type { Bytes, Handle } from "../../library/c_types";
import { badInput, LibraryError } from "../../library/failure";
import { runOf, whole } from "../../library/numbers";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";
import { asFumens, boardOn } from "./board";
import { listingOf, type Values } from "./schema";

/** More would take the page too long to receive. The table has them all. */
const MOST_SOLUTIONS = 1000;
const MOST_FAILED = 5040;

export interface Step {
  type: string;
  hold: boolean;
  hard_drop: boolean;
  lines: number;
  keys: string[];
}

/** Or a set-up. */
export interface Solution {
  rows: string[];
  fumen: string | null;
  covers: number | null;
  covers_so_far?: number;
  /** One that builds it, with the steps for that. */
  queue: string | null;
  steps: Step[];
}

/** What the page uses of the command's JSON. */
export interface Report {
  solved: number;
  total: number;
  failed: string[];
  solved_all?: number;
  lines?: number;
  pieces?: number;
  solution_count?: number | null;
  minimal_proved?: boolean;
  minimal_bound?: number | null;
  minimal_fumen?: string | null;
  stopped?: "done" | "time" | "interrupt";
}

export interface Coverage extends Report {
  /** The minimal set if there is one, and else the solutions or set-ups that were listed. */
  shown: Solution[];
  /** How many of those there are, of which `shown` has the first. */
  listed: number;
}

/** The library reads all the fields in one call, so only its words tell which one it refuses. */
const SUBJECTS = {
  board: /^(board|fumens|the fumen's comment):/,
  queue: /^queue:|pattern|needs .queue/,
  hold: /no-hold/,
  lines: /\blines?\b/,
};

const fieldOf = (message: string): string | undefined =>
  Object.entries(SUBJECTS).find(([, words]) => words.test(message))?.[0];

function ask(scope: Scope, values: Values, table: boolean): Promise<Handle<"omino_coverage">> {
  const { c } = scope;
  const run = runOf(values);
  const shared = {
    queue: values.queue.trim() || null,
    hold: values.hold || null,
    no_hold: values.noHold,
    hard_drop: values.hardDrop,
    rules: values.rules,
    failed: MOST_FAILED,
  };
  if (values.question === "cover") {
    const fumens = scope.about("board", () => asFumens(scope, values.board));
    if (fumens !== values.board && !/[IJLOSTZ]/.test(boardOn(scope, values.board).rows.join("")))
      throw badInput(
        "board",
        "paint the pieces of the set-up in their colours, or paste its fumen",
      );
    // Trying the text as one board leaves notes that are not about the set-ups.
    if (fumens === values.board) scope.notes.length = 0;
    return c.omino_cover(fumens, { ...shared, mirror: values.mirror }, run);
  }
  const listing = listingOf(values);
  const options = {
    ...shared,
    page: whole("page", values.page, 1),
    lines: whole("lines", values.lines, 1),
    preview: whole("preview", values.preview),
    save: values.save || null,
    minimal: listing === "minimal",
    list: { minimal: 0, all: OMINO_ALL, one: 1 }[listing],
    table,
  };
  scope.about("board", () => boardOn(scope, values.board, options.page));
  return c.omino_perfect_clears(values.board, options, run);
}

async function coverage(scope: Scope, values: Values): Promise<Coverage> {
  const answer = await ask(scope, values, false).catch((error: unknown) => {
    if (error instanceof LibraryError && error.status === OMINO_BAD_INPUT)
      error.field ??= fieldOf(error.message);
    throw error;
  });
  const { minimal, solutions, setups, ...report } = JSON.parse(
    textOf(scope.c.omino_coverage_render(answer, "json")),
  ) as Report & Partial<Record<"minimal" | "solutions" | "setups", Solution[] | null>>;
  const listed = minimal ?? solutions ?? setups ?? [];
  return { ...report, shown: listed.slice(0, MOST_SOLUTIONS), listed: listed.length };
}

/** It may be far larger than the report, so it is worked out only for those who want it. */
async function coverageTable(scope: Scope, values: Values): Promise<Bytes> {
  return scope.c.omino_coverage_render(await ask(scope, { ...values, time: "" }, true), "csv");
}

export const clearsJobs = { coverage, coverageTable };
