// The command that does what a view does, and the files that it reads and writes.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { failureOf, LibraryError, type Failure } from "../library/failure";
import type { InputOf, JobName, ResultOf } from "../worker/jobs";
import { runJob } from "../worker/runner";
import { copyAndTell, download } from "./files";
import { FailureMessage } from "./message";

export interface Offer {
  name: string;
  /** Made only when it is asked for. */
  content: () => BlobPart | Promise<BlobPart>;
}

/** For an offer's content: a job's result, or its failure as an exception. */
export async function resultOf<Name extends JobName>(
  job: Name,
  input: InputOf<Name>,
): Promise<ResultOf<Name>> {
  const { result, failure } = await runJob(job, input).outcome;
  if (failure) throw new LibraryError(failure.status, failure.message);
  return result;
}

/** As one word of a POSIX shell, whatever it holds. */
export const quoted = (word: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A flag and its value, or nothing if the value is empty or false. */
export function option(flag: string, value: string | boolean | undefined): string[] {
  if (typeof value !== "string") return value ? [flag] : [];
  return value.trim() ? [flag, value.trim()] : [];
}

export function Saves({ label, offers }: { label: string; offers: Offer[] }): JSX.Element | null {
  const [failure, setFailure] = useState<Failure>();
  const [busy, setBusy] = useState<string>();
  const save = async ({ name, content }: Offer): Promise<void> => {
    setFailure(undefined);
    setBusy(name);
    try {
      download(name, await content());
    } catch (error) {
      setFailure(failureOf(error));
    }
    setBusy(undefined);
  };
  if (offers.length === 0) return null;
  return (
    <div class="saves" role="group" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      {offers.map((offer) => (
        <button
          key={offer.name}
          type="button"
          aria-label={`Save ${offer.name}`}
          aria-busy={busy === offer.name}
          onClick={() => void save(offer)}
        >
          {offer.name}
        </button>
      ))}
      <FailureMessage failure={failure} />
    </div>
  );
}

interface Props {
  /** All that follow "omino". */
  words: string[];
  /** The files that the command reads. */
  inputs?: Offer[];
}

export function Command({ words, inputs = [] }: Props): JSX.Element {
  const line = ["omino", ...words].map(quoted).join(" ");
  return (
    <div class="command card">
      <div class="card-head">
        <h3>The same in a terminal</h3>
        <button type="button" onClick={() => copyAndTell(line, "The command")}>
          Copy command
        </button>
      </div>
      <pre>
        <code>
          {line
            .split(/(?<= )(--[a-z-]+)(?= |$)/)
            .map((part, i) => (i % 2 ? <span key={i}>{part}</span> : part))}
        </code>
      </pre>
      <Saves label="It reads" offers={inputs} />
    </div>
  );
}
