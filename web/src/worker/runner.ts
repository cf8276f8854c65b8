// The page's side of a job: finds it a worker, and hears of its progress and its end.
import { OMINO_CANCELLED } from "omino-api";
import { CRASHED } from "../library/failure";
import { compiledLibrary } from "../library/loaded";
import type { InputOf, JobName, ResultOf } from "./jobs";
import type { Outcome, Progress, Reply, Request } from "./messages";

/** How long a stopped job may take to hand in its best result. */
const GRACE_MS = 20_000;
/** A job has no result yet in these stages, so there is little to wait for. */
const PREPARING = [undefined, "matching colours"];
const PREPARING_GRACE_MS = 600;
const MOST_IDLE_WORKERS = 2;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const idleWorkers: Worker[] = [];

export interface Run<Result> {
  /** Never rejects. */
  outcome: Promise<Outcome<Result>>;
  /** Asks for the best result so far. */
  stop: () => void;
  /** Ends it without a result. */
  abandon: () => void;
}

export function runJob<Name extends JobName>(
  job: Name,
  input: InputOf<Name>,
  onProgress?: (progress: Progress) => void,
): Run<ResultOf<Name>> {
  const worker = idleWorkers.pop() ?? new Worker(workerUrl);
  let settle: ((outcome: Outcome<ResultOf<Name>>) => void) | undefined;
  const outcome = new Promise<Outcome<ResultOf<Name>>>((resolve) => (settle = resolve));

  const end = (ending: Outcome<unknown>, isSpent: boolean): void => {
    if (!settle) return;
    settle(ending as Outcome<ResultOf<Name>>);
    settle = undefined;
    worker.onmessage = worker.onerror = null;
    if (isSpent || idleWorkers.length >= MOST_IDLE_WORKERS) worker.terminate();
    else idleWorkers.push(worker);
  };
  const fail = (status: number, message: string): void =>
    end({ failure: { status, message }, notes: [] }, true);
  const abandon = (): void => fail(OMINO_CANCELLED, "it was stopped before it had a result");

  let stage: string | undefined;
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("outcome" in data) end(data.outcome, data.isSpent);
    else {
      stage = data.progress.stage;
      onProgress?.(data.progress);
    }
  };
  worker.onerror = ({ message }) => fail(CRASHED, message || "the worker could not start");
  worker.postMessage({ compiled: compiledLibrary(), job, input } satisfies Request);

  const stop = (): void => {
    if (!settle) return;
    worker.postMessage("stop");
    setTimeout(abandon, PREPARING.includes(stage) ? PREPARING_GRACE_MS : GRACE_MS);
  };
  return { outcome, stop, abandon };
}
