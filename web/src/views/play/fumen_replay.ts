import type { omino_fumen_page } from "omino-api";
import type { Scope } from "../../library/scope";
import { lock, Recorder, type Round } from "./replay";

/** How `omino match -o` starts the comment of every page. */
const SEAT = /^game (\d+), bot ([12]) \((.*)\):? (?=attack \d+$|.* after \d+ pieces$)/;

/** The pages of a match are dealt out to its games and bots. Any other fumen is one board. */
export function readFumen(scope: Scope, text: string): Round[] {
  const pages: omino_fumen_page[] = [];
  scope.c.omino_fumen_decode(text, (page) => pages.push(page));
  const isMatch = pages.every(({ comment }) => SEAT.test(comment));
  const recorder = new Recorder();
  pages.forEach(({ rows, piece, turns, x, y, comment, garbage }, index) => {
    const { cells } = lock(scope, { piece, turns, x, y });
    const frame = { rows, piece, cells, comment, garbage, page: index + 1 };
    const [start = "", game = "", bot = "", name = ""] = SEAT.exec(comment) ?? [];
    if (!isMatch) recorder.add("", 0, "", frame);
    else
      recorder.add(`Game ${game}`, Number(bot) - 1, `Bot ${bot}: ${name}`, {
        ...frame,
        comment: comment.slice(start.length),
      });
  });
  return recorder.rounds();
}
