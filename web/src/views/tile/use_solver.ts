// The runs that answer the problem. A count has two, since a first solution comes long before it.
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../../library/failure";
import { useOpening } from "../../shell/view";
import type { Work } from "../../shell/work";
import { runJob } from "../../worker/runner";
import { useJob, type Job } from "../../worker/use_job";
import { useRecalled } from "../../worker/use_recalled";
import type { Answer, Count } from "./answers";
import { agree, countsBoards, type Values } from "./values";

export interface Solver extends Pick<Job<"tileAnswer">, "phase" | "progress" | "stop"> {
  /** Only what the present values lead to. */
  answer?: Answer;
  count?: Count;
  failure?: Failure;
  notes: string[];
  /** Which solution of a count is asked for, and which one `answer` is. */
  wanted: number;
  nth: number;
  /** How often a run was started. */
  runs: number;
  /** Makes the changes first. */
  solve: (changes?: Partial<Values>) => void;
  stepTo: (nth: number) => void;
}

const REHEARSED_SIDE = 500;
let hasRehearsed = false;

function useRehearsal(isWanted: boolean): void {
  useEffect(() => {
    if (isWanted && !hasRehearsed) runJob("tileRehearsal", REHEARSED_SIDE);
    hasRehearsed ||= isWanted;
  }, [isWanted]);
}

/** `cells` are those of the target's whole grid. */
export function useSolver(work: Work<Values>, cells: number): Solver {
  const { values } = work;
  const answering = useJob("tileAnswer", true);
  const counting = useJob("tileCount", true);
  const [asked, setAsked] = useState<{ values?: Values; nth?: number; runs: number }>({ runs: 0 });
  const busy = [counting, answering].find(({ phase }) => phase !== "idle");
  const answered = useRecalled(
    answering.finished,
    (run) => agree(run.input.values, values) && (!busy || run === answering.finished),
  );
  const counted = useRecalled(
    counting.finished,
    (run) => agree(run.input, values) && counting.phase === "idle",
  );

  const solve = (changes: Partial<Values> = {}): void => {
    const next = { ...values, ...changes };
    work.set(changes);
    setAsked(({ runs }) => ({ values: next, nth: 1, runs: runs + 1 }));
    answering.clear();
    counting.clear();
    if (!countsBoards(next)) answering.start({ values: next, nth: 1 });
    if (next.job === "count") counting.start(next);
  };

  // An edit leaves a run without a question. This comes first, or it would end an example's run.
  const orphan = busy && !agree(asked.values, values) ? busy.clear : undefined;
  useEffect(() => orphan?.(), [orphan]);
  useOpening(work, solve, Boolean(answered ?? counted));
  useRehearsal(cells > 2 * REHEARSED_SIDE ** 2 && !busy && !answered);

  const nth = answered?.input.nth ?? 1;
  return {
    phase: busy?.phase ?? "idle",
    progress: busy?.progress,
    answer: answered?.result,
    count: counted?.result,
    failure: answered?.failure ?? counted?.failure,
    notes: [...(answered?.notes ?? []), ...(counted?.notes ?? [])],
    wanted: answering.phase === "idle" ? nth : (asked.nth ?? nth),
    nth,
    runs: asked.runs,
    solve,
    stop() {
      answering.stop();
      counting.stop();
    },
    stepTo(next) {
      setAsked(({ runs }) => ({ values, nth: next, runs: runs + 1 }));
      answering.start({ values, nth: next });
    },
  };
}
