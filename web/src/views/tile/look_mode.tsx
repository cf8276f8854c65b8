// Looking at the board. On a table of labels, a press chooses a cell to leave bare.
import { EMPTY, type Cell } from "../../drawing/picture";
import { indexOf, type Board, type Label } from "./board";
import { describeCell, type Mode } from "./mode";

const isNumber = ({ text }: Label): boolean => /^\d+$/.test(text);

/** On a calendar a day takes the place of the day, and a month that of the month. */
function leftAfterPress(left: Label[], pressed: Label): Label[] {
  if (left.includes(pressed)) return left.length > 1 ? left.filter((it) => it !== pressed) : left;
  const alike = left.filter((label) => isNumber(label) === isNumber(pressed));
  return alike.length === 1
    ? left.map((it) => (it === alike[0] ? pressed : it))
    : [...left, pressed];
}

export function lookMode(board: Board, onLeave: (leave: string) => void): Mode {
  const { labels } = board;
  if (!labels) return { board, controls: null };
  const onPress = (at: Cell): void => {
    const pressed = labels.find(({ x, y }) => x === at.x && y === at.y);
    if (!pressed) return;
    const left = labels.filter((label) => board.cells[indexOf(board, label)] === EMPTY);
    const texts = leftAfterPress(left, pressed).map(({ text }) => text);
    onLeave(texts.join());
  };
  return {
    board,
    tool: { onPress, describe: (cell) => describeCell(board, cell) },
    controls: <p class="hint">Press a label to leave that cell bare.</p>,
  };
}
