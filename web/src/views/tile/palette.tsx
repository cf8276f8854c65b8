// The library's named pieces, to pick from.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { newScope } from "../../library/loaded";
import { within } from "../../library/scope";
import { itemOf, type Item } from "./items";
import { PieceIcon } from "./piece_icon";
import { kindsOf } from "./reading";

const SETS = {
  Pentominoes: "pentominoes",
  "Tetris pieces": "tetrominoes",
  "Small pieces": "1x1,dominoes,trominoes",
  Rectangles: "1x1,1x2,1x3,1x4,1x6,2x2,2x3,2x4,2x6,3x3,4x4",
  "One-sided pentominoes": "one-sided-pentominoes",
  Hexominoes: "hexominoes",
};

const itemsIn = (list: string): Item[] =>
  within(newScope(), (scope) =>
    kindsOf(scope, scope.c.omino_pieces_read(list, {})).map((kind) => itemOf(kind, kind.name)),
  );

interface Props {
  /** Absent if single pieces cannot be added or taken out. */
  items?: Item[];
  onItems: (items: Item[]) => void;
  onSet: (list: string) => void;
}

export function Palette({ items, onItems, onSet }: Props): JSX.Element {
  const [list, setList] = useState(SETS.Pentominoes);
  const offered = useMemo(() => itemsIn(list), [list]);
  const oneOfEach = list.replace(/(?=,)|$/g, ":1");
  return (
    <>
      <select
        aria-label="Set"
        value={list}
        onChange={(event) => setList(event.currentTarget.value)}
      >
        {Object.entries(SETS).map(([title, each]) => (
          <option key={each} value={each}>
            {title}
          </option>
        ))}
      </select>
      <div class="tray" role="group" aria-label="Pieces of the set">
        {offered.map((item) => {
          const others = items?.filter(({ name }) => name !== item.name) ?? [];
          const isChosen = others.length < (items?.length ?? 0);
          // Among single copies, a new piece is one too.
          const count = others.length && others.every((it) => it.count === "1") ? "1" : "";
          return (
            <button
              key={item.name}
              aria-pressed={isChosen}
              disabled={!items}
              onClick={() => onItems(isChosen ? others : [...others, { ...item, count }])}
            >
              <PieceIcon {...item} />
              {item.name}
            </button>
          );
        })}
      </div>
      <div class="buttons">
        <span class="hint">Use just this set:</span>
        <button onClick={() => onSet(oneOfEach)}>One of each</button>
        <button onClick={() => onSet(list)}>Any number</button>
      </div>
    </>
  );
}
