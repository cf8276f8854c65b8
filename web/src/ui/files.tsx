// Files that come into the page and leave it.
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { announce } from "./announcer";

/** Some browsers read a download's URL long after the click. */
const URL_LIFE_MS = 60_000;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

export async function copyText(text: string): Promise<void> {
  if (!isSecureContext) throw new Error(`Over plain HTTP a page may not copy. Here it is: ${text}`);
  await navigator.clipboard.writeText(text);
}

/** For a button: copies, and says how that went. */
export function copyAndTell(text: string, what: string): void {
  copyText(text).then(
    () => announce(`${what} is copied.`),
    () => announce("The browser would not copy it. Select the text instead."),
  );
}

/** A copy in memory, which stays whole if the file on disk changes or goes. */
const detach = async (file: File): Promise<File> =>
  new File([await file.arrayBuffer()], file.name, { type: file.type });

const MOST_FILE_BYTES = 500e6;

function take(file: File | undefined, onFile: (file: File) => void): void {
  if (!file) return;
  if (file.size > MOST_FILE_BYTES) {
    announce(`${file.name} is over 500 MB, the page's limit.`);
    return;
  }
  detach(file).then(onFile, () => announce(`${file.name} could not be read.`));
}

const MOST_TEXT_BYTES = 200e3;

/** Turns a field's `onText` into an `onFile`. The browser heeds a byte-order mark. */
export function asText(onText: (text: string) => void): (file: File) => void {
  return (file) => {
    if (file.size > MOST_TEXT_BYTES) {
      announce(`${file.name} is over 200 kB, which is too much for this field.`);
      return;
    }
    const reader = new FileReader();
    reader.onload = () => {
      const text = reader.result as string;
      if (text.includes("\0")) announce(`${file.name} is no text file.`);
      else if (!text.trim()) announce(`${file.name} is empty.`);
      else onText(text);
    };
    reader.readAsText(file);
  };
}

interface TakesFiles {
  onFile: (file: File) => void;
  children: ComponentChildren;
}

export function OpenButton({
  onFile,
  children,
  accept,
}: TakesFiles & { accept?: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    take(currentTarget.files?.[0], onFile);
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" accept={accept} hidden onChange={onChange} />
    </>
  );
}

/** Takes a file that is dropped on it, or pasted while the focus is in it. The innermost wins. */
export function DropZone({
  onFile,
  children,
  class: name = "",
}: TakesFiles & { class?: string }): JSX.Element {
  const [isOver, setOver] = useState(false);
  const receive = (event: Event, carried: DataTransfer | null): void => {
    setOver(false);
    if (!carried?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    take(carried.files[0], onFile);
  };
  return (
    <div
      class={`${name} ${isOver ? "dropping" : ""}`}
      onDragOver={(event) => setOver(event.dataTransfer?.types.includes("Files") ?? false)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => receive(event, event.dataTransfer)}
      onPaste={(event) => {
        // Cells that are copied from a spreadsheet come with a picture of themselves.
        if (!event.clipboardData?.types.includes("text/plain")) receive(event, event.clipboardData);
      }}
    >
      {children}
    </div>
  );
}
