import { useRef } from "preact/hooks";

const MOST_RECALLED = 5;

/** The newest of the last few results that `suits`, so that an undo brings back an answer too. */
export function useRecalled<Result>(
  latest: Result | undefined,
  suits: (result: Result) => boolean,
): Result | undefined {
  const results = useRef<Result[]>([]);
  if (latest && latest !== results.current[0])
    results.current = [latest, ...results.current].slice(0, MOST_RECALLED);
  return results.current.find(suits);
}
