// Follows the log of `omino match`, one bot at a time. The library places the pieces.
//
// A bot is not always told of its move: after garbage it gets a new `start` instead, and after a
// loss nothing. So the move is taken from its suggestion: the first that was not called illegal.
import type { omino_fumen_page_in } from "omino-api";
import { badInput, LibraryError } from "../../library/failure";
import type { Scope } from "../../library/scope";
import { lock, Recorder, type Frame, type Round } from "./replay";

const LINE = /^\d+\.\d+ ([12]) ([<>!#]) ?(.*)$/s;
const LINE_START = /\d\.\d+\s+[12]\s+[<>!#]\s/;
const INCIDENT = /^game \d+, piece \d+: bot \d \(.*?\) ((forfeits|suggests an illegal move): .*)$/s;
const VERDICT = /^game (\d+), bot \d \((.*)\) ((wins|loses|draws|is interrupted) after .*)$/s;
const ODD_SPACE = /\s{2,}|[^\S ]/g;
const ORIENTATIONS: unknown[] = ["north", "east", "south", "west"];

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => Object(value) as Fields;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Going on past such a line would show boards that never were. */
const damaged = (what: string): LibraryError => badInput("replay", `the log is damaged: ${what}`);

/** A bot may write anything. */
function messageOf(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return {};
  }
}

function pageOf(move: unknown): omino_fumen_page_in {
  const { type, orientation, x, y } = fieldsOf(fieldsOf(move).location);
  const turns = ORIENTATIONS.indexOf(orientation);
  return { piece: String(type), turns, x: Number(x), y: Number(y) };
}

function boardOf({ board }: Fields): string {
  const row = (cells: unknown): string =>
    listOf(cells)
      .map((cell) => (typeof cell === "string" ? cell : "."))
      .join("");
  return listOf(board).map(row).reverse().join("/");
}

interface Game {
  number: number;
  frames: Frame[];
}

class Seat {
  name = "";
  readonly games: Game[] = [];
  private frames: Frame[] = [];
  private rows = "";
  private isAsked = false;
  private moves: unknown[] = [];
  private remarks: string[] = [];
  /** The last frame of a game that it survived, until it is asked for a move in the next. */
  private ending?: Frame;
  private lastTold: unknown;

  constructor(private scope: Scope) {}

  isTold(message: Fields): void {
    const { type } = message;
    if (!type) throw damaged("a message of the referee is not readable");
    if (type === "play" && this.isAsked) throw damaged("a move is played that no bot suggested");
    this.settle();
    this.isAsked = type === "suggest";
    if (type === "start") this.rows = lock(this.scope, { rows: boardOf(message) }).left;
    // Mail is logged as it is sent, so garbage after a game's last move shows after its verdict.
    if (type === "stop" && this.lastTold === "start" && this.ending) this.ending.rows = this.rows;
    if (this.isAsked) this.ending = undefined;
    this.lastTold = type;
  }

  says({ type, name, moves }: Fields): void {
    if (type === "info" && typeof name === "string") this.name ||= name;
    if (type !== "suggestion" || !this.isAsked) return;
    this.moves = listOf(moves);
    this.isAsked = false;
  }

  isJudged(text: string): void {
    const [, remark, incident] = INCIDENT.exec(text) ?? [];
    const [, game, name = "", verdict = "", outcome] = VERDICT.exec(text) ?? [];
    if (remark) {
      this.remarks.push(remark);
      this.moves = incident === "forfeits" ? [] : this.moves.slice(1);
    } else if (game) {
      this.name = name;
      this.end(Number(game), verdict);
      if (outcome === "loses") this.ending = undefined;
    } else {
      throw damaged("a verdict of the referee is not readable");
    }
  }

  finish(): void {
    this.settle();
    if (this.frames.length > 0) this.end((this.games.at(-1)?.number ?? 0) + 1, "the log ends here");
  }

  private addFrame(piece: string, cells: Frame["cells"]): Frame {
    const frame = { rows: this.rows, piece, cells, comment: this.remarks.splice(0).join("\n") };
    this.frames.push(frame);
    return frame;
  }

  private settle(): void {
    const [move] = this.moves.splice(0);
    if (move === undefined) return;
    const page = pageOf(move);
    const { cells, left } = lock(this.scope, { ...page, rows: this.rows });
    this.addFrame(page.piece ?? "", cells);
    this.rows = left;
  }

  private end(number: number, verdict: string): void {
    this.settle();
    this.remarks.push(verdict);
    this.ending = this.addFrame("", []);
    this.games.push({ number, frames: this.frames.splice(0) });
    this.rows = "";
  }
}

export const isLog = (text: string): boolean => LINE_START.test(text);

export function readLog(scope: Scope, text: string): Round[] {
  const seats = [new Seat(scope), new Seat(scope)];
  const skipped: number[] = [];
  const lines = text.trimEnd().split(/\r\n?|\n/);
  let number = 0;
  try {
    for (const line of lines) {
      const isLast = ++number === lines.length;
      const [, bot, mark, rest = ""] = LINE.exec(line.trim().replace(ODD_SPACE, " ")) ?? [];
      const seat = seats[Number(bot) - 1];
      if (!seat && LINE_START.test(line)) throw damaged("other text stands before a line's time");
      if (!seat && line.trim()) skipped.push(number);
      // A killed match may leave half a line.
      if (isLast && !VERDICT.test(rest) && !INCIDENT.test(rest) && !messageOf(rest).type) break;
      if (mark === "<") seat?.isTold(messageOf(rest));
      if (mark === ">") seat?.says(messageOf(rest));
      if (mark === "#") seat?.isJudged(rest);
    }
    for (const seat of seats) seat.finish();
  } catch (error) {
    if (error instanceof LibraryError) error.message = `by line ${number}: ${error.message}`;
    throw error;
  }
  if (skipped.length > 0)
    scope.notes.push(
      `skipped as no part of a log: ${skipped.length} lines, from line ${skipped[0] ?? 0}`,
    );

  const recorder = new Recorder();
  seats.forEach(({ games, name }, seat) => {
    for (const game of games)
      for (const frame of game.frames)
        recorder.add(`Game ${game.number}`, seat, `Bot ${seat + 1}: ${name}`, frame);
  });
  const rounds = recorder.rounds();
  if (rounds.length === 0) throw badInput("replay", "this log ends before the first move");
  return rounds;
}
