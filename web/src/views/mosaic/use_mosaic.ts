// Keeps a mosaic in step with the fields: a short search after each change, and longer ones on request.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../../library/failure";
import { sameValues } from "../../shell/schema";
import { keep, kept } from "../../shell/storage";
import { useJob, type Job } from "../../worker/use_job";
import { useRecalled } from "../../worker/use_recalled";
import { pictureFileOf } from "./examples";
import type { Mosaic } from "./jobs";
import type { Photo } from "./photo";
import type { Report } from "./report";
import type { Values } from "./values";

/** A short search takes about a third of a second. */
const QUICK_STEPS = 1_000_000;
const LONGER = 8;
/** Typing and dragging start no search until they pause. */
const PAUSE_MS = 250;
const KEY = "result:mosaic";

/** A mosaic, and all that led to it. */
export interface Made extends Mosaic {
  values: Values;
  steps: number;
  notes: string[];
}

export interface Making {
  /** Absent while the picture is being read, or if it cannot be. */
  opened?: { photo: Photo; preview: ImageBitmap };
  /** The last one. It stays while the next is made, or is refused. */
  made?: Made;
  isStale: boolean;
  failure?: Failure;
  notes: string[];
  job: Pick<Job<"mosaic">, "phase" | "progress" | "stop">;
  search: () => void;
}

function useOpened(file: File): Job<"openPhoto">["finished"] {
  const { start, finished } = useJob("openPhoto");
  useEffect(() => start(file), [start, file]);
  return finished?.input === file ? finished : undefined;
}

function isBetter(one: Report, other: Report): boolean {
  const rank = (["missing", "color_error", "price"] as const).find(
    (key) => one[key] !== other[key],
  );
  return rank !== undefined && one[rank] < other[rank];
}

export function useMosaic(values: Values): Making {
  const opening = useOpened(pictureFileOf(values));
  const photo = opening?.result?.photo;
  const { start, clear, stop, phase, progress, finished } = useJob("mosaic");
  const [latest, setMade] = useState(() => kept(KEY) as Made | undefined);
  const made = useRecalled(latest, (earlier) => sameValues(earlier.values, values)) ?? latest;
  const isStale = !made || !sameValues(made.values, values);
  const current = useRef<Made>();
  current.current = isStale ? undefined : made;

  useLayoutEffect(() => {
    clear();
    if (!photo || current.current) return;
    const timer = setTimeout(() => start({ values, photo, steps: QUICK_STEPS }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [values, photo, start, clear]);

  useLayoutEffect(() => {
    if (!finished?.result) return;
    const { result, notes, input } = finished;
    const earlier = current.current?.report;
    // A longer search starts afresh, so it may be stopped before it has caught up.
    if (earlier && result.report.stopped === "interrupt" && !isBetter(result.report, earlier))
      return;
    const next = { ...result, notes, values: input.values, steps: input.steps };
    setMade(next);
    keep(KEY, next);
  }, [finished]);

  const search = (): void => {
    const growth = made?.report.stopped === "interrupt" ? 1 : LONGER;
    if (photo) start({ values, photo, steps: isStale ? QUICK_STEPS : made.steps * growth });
  };
  const ended = finished?.input.values === values ? finished : undefined;
  const failure = opening?.failure ? { ...opening.failure, field: "picture" } : ended?.failure;
  const isAwaited = isStale && !failure;
  return {
    opened: opening?.result,
    made,
    isStale,
    failure,
    notes: [...(opening?.notes ?? []), ...(isStale ? (ended?.notes ?? []) : made.notes)],
    job: { phase: phase === "idle" && isAwaited ? "running" : phase, progress, stop },
    search,
  };
}
