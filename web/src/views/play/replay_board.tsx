import type { JSX } from "preact";
import { PieceIcon } from "../../playfield/piece_icon";
import { Playfield, rowsOf, withCells } from "../../playfield/playfield";
import type { Frame } from "./replay";

/** A comment that is just a hold and some pieces is shown as pictures. */
function Comment({ text }: { text: string }): JSX.Element {
  const [, hold, next] = /^#Q=\[([IJLOSTZ]?)\](\([IJLOSTZ]\)[IJLOSTZ]{0,7})$/.exec(text) ?? [];
  if (!next) return <p class="comment">{text}</p>;
  return (
    <p class="comment">
      Hold <PieceIcon piece={hold ?? ""} /> Queue{" "}
      {next.match(/\w/g)?.map((piece, i) => (
        <PieceIcon key={i} piece={piece} />
      ))}
    </p>
  );
}

interface Props {
  name: string;
  frame: Frame;
  height: number;
  onPlay: (board: string) => void;
}

export function ReplayBoard({ name, frame, height, onPlay }: Props): JSX.Element {
  const { piece, cells, garbage = "" } = frame;
  return (
    <figure style={{ "--shape": 10 / height }}>
      {name && <figcaption>{name}</figcaption>}
      <div class="well">
        <Playfield
          rows={withCells(rowsOf(frame.rows), cells, piece)}
          label={piece ? `The board, as ${piece} lands` : "The board"}
          height={height}
          ringed={cells}
        />
        {/[^.]/.test(garbage) && <Playfield rows={[garbage]} label="The row under the floor" />}
      </div>
      <button type="button" onClick={() => onPlay(rowsOf(frame.rows).join("\n"))}>
        Play this board
      </button>
      <Comment text={frame.comment} />
    </figure>
  );
}
