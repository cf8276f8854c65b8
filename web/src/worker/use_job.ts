import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { keep, kept } from "../shell/storage";
import type { InputOf, JobName, ResultOf } from "./jobs";
import type { Outcome, Progress } from "./messages";
import { runJob, type Run } from "./runner";

export type Finished<Name extends JobName> = Outcome<ResultOf<Name>> & { input: InputOf<Name> };

export interface JobControls<Name extends JobName> {
  /** Abandons a run that is under way. */
  start: (input: InputOf<Name>) => void;
  stop: () => void;
  /** Abandons a run, and forgets the last one. */
  clear: () => void;
}

export interface Job<Name extends JobName> extends JobControls<Name> {
  phase: "idle" | "running" | "stopping";
  progress?: Progress;
  /** The last run to end, which stays while the next one runs. */
  finished?: Finished<Name>;
}

/** With `survivesReload`, the last run is kept in the browser. The controls never change. */
export function useJob<Name extends JobName>(name: Name, survivesReload = false): Job<Name> {
  const key = `result:${name}`;
  const [state, setState] = useState<Omit<Job<Name>, keyof JobControls<Name>>>(() => ({
    phase: "idle",
    finished: survivesReload ? (kept(key) as Finished<Name> | undefined) : undefined,
  }));
  const current = useRef<Run<ResultOf<Name>>>();

  const controls = useMemo((): JobControls<Name> => {
    const finish = (finished?: Finished<Name>): void => {
      current.current?.abandon();
      current.current = undefined;
      setState({ phase: "idle", finished });
    };
    return {
      start(input) {
        current.current?.abandon();
        const run = runJob(name, input, (progress) => setState((old) => ({ ...old, progress })));
        current.current = run;
        setState(({ finished }) => ({ phase: "running", finished }));
        void run.outcome.then((outcome) => {
          if (current.current === run) finish({ ...outcome, input });
        });
      },
      stop() {
        if (!current.current) return;
        current.current.stop();
        setState((old) => ({ ...old, phase: "stopping" }));
      },
      clear: () => finish(),
    };
  }, [name]);

  // After the paint, since a large result takes a while to store.
  useEffect(() => {
    if (survivesReload && state.finished !== kept(key)) keep(key, state.finished);
  }, [state.finished, key, survivesReload]);

  useEffect(() => () => current.current?.abandon(), []);
  return { ...state, ...controls };
}
