import { OMINO_BAD_INPUT, OMINO_NO_MEMORY } from "omino-api";

/** These go round each option that a message names. No message has a control character. */
export const OPTION_START = "\x01";
export const OPTION_END = "\x02";

/** The status of a failure that the library did not report itself. */
export const CRASHED = -1;

/** Why a job has no result, as plain data that can leave a worker. */
export interface Failure {
  status: number;
  message: string;
  /** The field that it is about, if that is known. */
  field?: string;
}

export class LibraryError extends Error {
  field?: string;

  constructor(
    readonly status: number,
    message: string,
    /** What the call made all the same, such as the best tiling of an exact run. */
    readonly results: unknown[] = [],
  ) {
    super(message);
  }
}

export function badInput(field: string, message: string): LibraryError {
  return Object.assign(new LibraryError(OMINO_BAD_INPUT, message), { field });
}

export const outOfMemory = (): LibraryError => new LibraryError(OMINO_NO_MEMORY, "out of memory");

export function failureOf(error: unknown): Failure {
  if (error instanceof LibraryError)
    return { status: error.status, message: error.message, field: error.field };
  // A browser throws this when its stack is full, or an array is too large for it.
  if (error instanceof RangeError)
    return { status: OMINO_NO_MEMORY, message: `out of memory (${error.message})` };
  return { status: CRASHED, message: error instanceof Error ? error.message : String(error) };
}
