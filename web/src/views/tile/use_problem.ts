// The board and the pieces that the values state, read by the library after each edit.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../../library/failure";
import type { Work } from "../../shell/work";
import { useJob, type Finished } from "../../worker/use_job";
import { blankBoard, type Board, type Kind } from "./board";
import { valuesOf, type Item } from "./items";
import { agree, pieceInputs, PIECE_KEYS, PLAIN_TARGET, seeksRectangle } from "./values";
import type { Key, Values } from "./values";

const BOARD_KEYS = [
  ...Object.keys(PLAIN_TARGET),
  ...PIECE_KEYS,
  ...["job", "smallest", "target", "start", "startFile"],
] as Key[];

const FIRST_BOARD = blankBoard(10, 6);

let gestures = 0;
/** For an edit that is undone alone, however soon the next one follows. */
const ownGesture = (): string => `edit ${++gestures}`;

/** A reading is short, so the next waits for it: to abandon it would cost a new worker. */
function useReading<Name extends "tileBoard" | "tilePieces">(
  name: Name,
  values: Values,
  keys: Key[],
): Finished<Name> | undefined {
  const { phase, finished, start } = useJob(name);
  const isCurrent = agree(finished?.input, values, keys);
  useEffect(() => {
    if (phase === "idle" && !isCurrent) start(values);
  }, [phase, isCurrent, start, values]);
  return isCurrent ? finished : undefined;
}

/** The last that was given, so that nothing flickers while the next is read. */
function useLast<Value>(value: Value | undefined, first: Value): Value {
  const last = useRef(first);
  return (last.current = value ?? last.current);
}

export interface Problem {
  board: Board;
  /** The board is an earlier one, since the target cannot be read. */
  isBoardStale: boolean;
  isPicture: boolean;
  kinds: Kind[];
  /** Absent if the set can be changed only as text. */
  items?: Item[];
  isReading: boolean;
  failures: Failure[];
  notes: string[];
  /** Shows `board` at once, and changes the values to those that state it. */
  editBoard: (board: Board, changes: Partial<Values>) => void;
  editItems: (items: Item[], gesture?: string) => void;
}

export function useProblem({ values, set }: Work<Values>): Problem {
  const read = useReading("tileBoard", values, BOARD_KEYS);
  const listed = useReading("tilePieces", values, PIECE_KEYS);
  const [edited, setEdited] = useState<{ values: Values; board: Board }>();
  const [typed, setTyped] = useState<{ values: Values; items: Item[] }>();

  const editedBoard = agree(edited?.values, values, BOARD_KEYS) ? edited?.board : undefined;
  const currentBoard = read?.result?.board ?? editedBoard;
  const hasNoPieces = !pieceInputs(values).list;
  const pieces = useLast(hasNoPieces ? { kinds: [], items: [] } : listed?.result, { kinds: [] });
  const isTyped = agree(typed?.values, values, PIECE_KEYS);
  const boardFailure = seeksRectangle(values) ? undefined : (read?.failure ?? read?.result.failure);
  const withColor = (item: Item): Item => ({
    ...item,
    color: pieces.kinds.find(({ name }) => name === item.name)?.color ?? item.color,
  });
  // Rows that an unreadable list does not state would overwrite it at their next edit.
  const readItems = listed?.failure && !hasNoPieces ? undefined : pieces.items;

  return {
    board: useLast(currentBoard, FIRST_BOARD),
    isBoardStale: Boolean(read) && !currentBoard,
    isPicture: useLast(read?.result?.board && Boolean(read.result.isPicture), false),
    kinds: listed?.failure && !isTyped ? [] : pieces.kinds,
    items: isTyped ? typed?.items.map(withColor) : readItems,
    isReading: !read || !listed,
    failures: [listed?.failure, boardFailure].filter((failure) => failure !== undefined),
    notes: [...(read?.notes ?? []), ...(listed?.notes ?? [])],
    editBoard(board, changes) {
      // Until a new target is read, the board that shows is not the user's.
      if (!read && !currentBoard) return;
      setEdited({ values: { ...values, ...changes }, board });
      set(changes, ownGesture());
    },
    editItems(items, gesture) {
      setTyped({ values: { ...values, ...valuesOf(items) }, items });
      set(valuesOf(items), gesture ?? ownGesture());
    },
  };
}
