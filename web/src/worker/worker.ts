// Runs one job at a time, on its own copy of the library.
import type { omino_progress } from "omino-api";
import { failureOf, LibraryError } from "../library/failure";
import { startInstance, type Instance } from "../library/instance";
import { Scope } from "../library/scope";
import { jobs, type JobName } from "./jobs";
import type { Reply, Request } from "./messages";

const REPORT_EVERY_MS = 100;
const MOST_IDLE_BYTES = 256 << 20;

let instance: Instance | undefined;
let isStopped = false;

const reply = (message: Reply): void => postMessage(message);

function progressListener(): (progress: omino_progress) => boolean {
  const started = performance.now();
  let nextReport = started + REPORT_EVERY_MS;
  return ({ stage, done, total }) => {
    const now = performance.now();
    if (now >= nextReport) {
      nextReport = now + REPORT_EVERY_MS;
      const seconds = (now - started) / 1000;
      reply({ progress: { stage, done: Number(done), total: Number(total), seconds } });
    }
    return !isStopped;
  };
}

async function run({ compiled, job, input }: Request): Promise<void> {
  let scope: Scope | undefined;
  const isLarge = (): boolean => (instance?.HEAPU8.length ?? 0) > MOST_IDLE_BYTES;
  try {
    instance ??= await startInstance(compiled);
    scope = new Scope(instance, progressListener());
    const work = jobs[job as JobName] as (scope: Scope, input: unknown) => unknown;
    const result = await work(scope, input);
    scope.dispose();
    reply({ outcome: { result, notes: scope.notes }, isSpent: isLarge() });
  } catch (error) {
    const isSound = error instanceof LibraryError;
    if (isSound) scope?.dispose();
    const outcome = { failure: failureOf(error), notes: scope?.notes ?? [] };
    reply({ outcome, isSpent: !isSound || isLarge() });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request | "stop">) => {
  isStopped = data === "stop";
  if (data !== "stop") void run(data);
});
