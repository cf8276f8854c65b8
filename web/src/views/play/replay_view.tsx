// A fumen or a match's log: where it comes from, and its player.
import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { sameValues } from "../../shell/schema";
import { keep, kept } from "../../shell/storage";
import type { BodyProps } from "../../shell/view";
import { Command, option } from "../../ui/command";
import { TextField } from "../../ui/fields";
import { DropZone, OpenButton } from "../../ui/files";
import { FailureMessage, Notes } from "../../ui/message";
import { useJob } from "../../worker/use_job";
import { frameAt } from "./replay";
import { ReplayPlayer, type Place } from "./replay_player";
import type { Values } from "./values";

const PLACE = "play:place";

type Source = Pick<Values, "replay" | "file">;
interface Bookmark {
  source: Source;
  place: Place;
}

/** The place survives a reload, and holds only for the replay that it was reached in. */
function usePlace({ replay, file }: Source): [Place, (place: Place) => void] {
  const [mark, setMark] = useState(kept(PLACE) as Bookmark | undefined);
  const move = useCallback(
    (place: Place) => setMark({ source: { replay, file }, place }),
    [replay, file],
  );
  useEffect(() => {
    const timer = setTimeout(() => keep(PLACE, mark), 300);
    return () => clearTimeout(timer);
  }, [mark]);
  const holds = mark && sameValues(mark.source, { replay, file });
  return [holds ? mark.place : { round: 0, step: 0 }, move];
}

export function ReplayView({ work, isShown }: BodyProps<Values>): JSX.Element {
  const { replay, file } = work.values;
  const { start, clear, finished } = useJob("readReplay");
  const isEmpty = !file && !replay.trim();
  useEffect(() => {
    if (isEmpty) clear();
    else start({ replay, file });
  }, [replay, file, isEmpty, start, clear]);
  const current = finished && sameValues(finished.input, { replay, file }) ? finished : undefined;
  const { result: rounds, failure, notes } = current ?? {};
  const [place, move] = usePlace(work.values);
  const board = rounds?.[place.round]?.boards[0];
  const page = board && frameAt(board, place.step).page;

  const open = (opened: File): void => work.set({ file: opened, replay: "" });
  const play = (rows: string): void =>
    work.open({ replay, file, rules: "guideline", board: rows, watch: false });
  // What is typed takes the place of a file.
  const typing = { ...work, set: (typed: Partial<Values>) => work.set({ ...typed, file: null }) };
  return (
    <>
      <DropZone class="screen" onFile={open}>
        {rounds ? (
          <ReplayPlayer
            rounds={rounds}
            place={place}
            onMove={move}
            onPlay={play}
            isShown={isShown}
          />
        ) : (
          <div class="card" aria-busy={!isEmpty && !current}>
            <p class="verdict">
              {isEmpty
                ? "Paste a fumen, or open a file."
                : current
                  ? "That gives no replay."
                  : "Reading…"}
            </p>
            {!failure?.field && <FailureMessage failure={failure} />}
          </div>
        )}
      </DropZone>
      <DropZone class="settings card" onFile={open}>
        <TextField
          form={{ work: typing, failure }}
          name="replay"
          label="Fumen or log"
          rows={4}
          wraps
          placeholder={file ? `Showing ${file.name}` : "v115@…"}
          hint="A fumen or a link to one, a game saved here, or the replay or log of a match."
        />
        <OpenButton onFile={open}>Open a file</OpenButton>
        <Notes notes={notes} />
        <p class="hint">
          In the replay, ← and → step, Home and End go to its ends, Space runs it, and Page Up and
          Page Down change the game.
        </p>
      </DropZone>
      {page && (
        <div class="below">
          <Command
            words={["fumen", "replay.txt", ...option("--page", String(page))]}
            inputs={[{ name: "replay.txt", content: () => file ?? replay }]}
          />
        </div>
      )}
    </>
  );
}
