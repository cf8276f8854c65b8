// The library's messages and notes, with a view's own labels for the options that they name.
import { OMINO_NO_MEMORY } from "omino-api";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { OPTION_END, OPTION_START, type Failure } from "../library/failure";

/** By the library's name for an option, such as "resize". */
export const OptionLabels = createContext<Record<string, string>>({});

const OPTION = new RegExp(`${OPTION_START}([^${OPTION_END}]*)${OPTION_END}`);

export function Message({ text }: { text: string }): JSX.Element {
  const labels = useContext(OptionLabels);
  const label = (name: string): string => (Object.hasOwn(labels, name) && labels[name]) || name;
  return <>{text.split(OPTION).map((part, i) => (i % 2 ? <b key={i}>{label(part)}</b> : part))}</>;
}

export function FailureMessage({
  failure,
  id,
}: {
  failure?: Failure;
  id?: string;
}): JSX.Element | null {
  if (!failure) return null;
  return (
    <p class="failure" role="alert" id={id}>
      <Message text={failure.message} />
      {failure.status === OMINO_NO_MEMORY && ". A page has at most 2 GB; the command can use more."}
    </p>
  );
}

export function Notes({ notes = [] }: { notes?: string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {notes.map((note) => (
        <li key={note}>
          <Message text={note} />
        </li>
      ))}
    </ul>
  );
}
