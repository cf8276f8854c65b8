import type { ComponentChildren, JSX } from "preact";
import type { Progress } from "../worker/messages";

interface Props {
  job: { phase: "idle" | "running" | "stopping"; progress?: Progress; stop: () => void };
  /** Such as "Solve". */
  action: string;
  onStart: () => void;
  /** Another run could find nothing new. */
  isSpent?: boolean;
  children?: ComponentChildren;
}

/** The button that starts a job, and its progress and Stop. Neither button ever loses the focus. */
export function RunBar({ job, action, onStart, isSpent, children }: Props): JSX.Element {
  const { phase, progress } = job;
  const isBusy = phase !== "idle";
  return (
    <div class="run-bar" aria-busy={isBusy}>
      <button
        type="button"
        class="primary"
        aria-disabled={isSpent}
        onClick={isSpent ? undefined : onStart}
      >
        {action}
      </button>
      <button type="button" aria-disabled={phase !== "running"} onClick={job.stop}>
        Stop
      </button>
      {children}
      {isBusy && (
        <div class="progress">
          {progress?.total ? (
            <progress
              key="known"
              aria-label="Progress"
              value={progress.done}
              max={progress.total}
            />
          ) : (
            <progress key="unknown" aria-label="Progress" />
          )}
          <span>
            {phase === "stopping" ? "stopping" : progress?.stage}
            {progress && ` ${progress.seconds.toFixed(1)} s`}
          </span>
        </div>
      )}
    </div>
  );
}

/** For `onKeyDown` round some fields: Enter in a line of text starts the job, as in a form. */
export function onEnter(start: () => void): (event: KeyboardEvent) => void {
  return ({ key, ctrlKey, metaKey, target }) => {
    if (key === "Enter" && !ctrlKey && !metaKey && (target as Element).matches("input[type=text]"))
      start();
  };
}
