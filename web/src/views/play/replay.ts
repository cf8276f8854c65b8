// A replay, whether it comes from a fumen or from a match's log.
import type { omino_fumen_page_in } from "omino-api";
import { badInput } from "../../library/failure";
import { textOf } from "../../library/reader";
import type { Scope } from "../../library/scope";
import type { Cell } from "../../playfield/playfield";

export interface Frame {
  /** As the library writes them, without the piece. */
  rows: string;
  piece: string;
  cells: Cell[];
  comment: string;
  /** Only from a fumen: the page's number, and the row that waits under its floor. */
  page?: number;
  garbage?: string;
}

export interface Board {
  name: string;
  /** Each as JSON, because strings pass from a worker several times as fast as objects. */
  frames: string[];
  /** The most rows that a frame needs. */
  height: number;
}

/** One game, with a board for each player. */
export interface Round {
  title: string;
  boards: Board[];
}

const MOST_FRAMES = 200_000;

export function frameAt({ frames }: Board, step: number): Frame {
  return JSON.parse(frames[Math.min(step, frames.length - 1)] ?? "") as Frame;
}

/** The cells of the page's piece, and the rows that it leaves. */
export function lock({ c }: Scope, page: omino_fumen_page_in): { cells: Cell[]; left: string } {
  const numbers = new Int8Array(8);
  const left = textOf(c.omino_fumen_lock(page, numbers));
  const cellAt = (i: number): Cell => ({ x: numbers[i] ?? 0, y: numbers[i + 1] ?? 0 });
  return { cells: page.piece ? [0, 2, 4, 6].map(cellAt) : [], left };
}

export class Recorder {
  private byTitle = new Map<string, Board[]>();
  private frameCount = 0;

  /** `seat` counts from 0. */
  add(title: string, seat: number, name: string, frame: Frame): void {
    if (++this.frameCount > MOST_FRAMES)
      throw badInput("replay", "this has over 200,000 pages, which is the limit here");
    const boards = this.byTitle.get(title) ?? [];
    this.byTitle.set(title, boards);
    const board = (boards[seat] ??= { name, frames: [], height: 0 });
    board.frames.push(JSON.stringify(frame));
    const tops = frame.cells.map(({ y }) => y + 1);
    board.height = Math.max(board.height, frame.rows.split("/").length, ...tops);
  }

  rounds(): Round[] {
    return [...this.byTitle].map(([title, boards]) => ({ title, boards: boards.filter(Boolean) }));
  }
}
