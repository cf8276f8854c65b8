import type { Failure } from "../library/failure";

export interface Progress {
  stage: string;
  done: number;
  /** 0 if it is not known. */
  total: number;
  seconds: number;
}

export interface Request {
  compiled: WebAssembly.Module;
  job: string;
  input: unknown;
}

export type Outcome<Result> = { notes: string[] } & (
  { result: Result; failure?: undefined } | { result?: undefined; failure: Failure }
);

export type Reply =
  | { progress: Progress }
  /** A spent worker has crashed, or holds much memory that only its end gives back. */
  | { outcome: Outcome<unknown>; isSpent: boolean };
