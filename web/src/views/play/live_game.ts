// The game in progress: the library's session, which it gives the time and the keys, and keeps.
import {
  OMINO_KEY_DOWN,
  OMINO_SESSION_PAUSED,
  OMINO_SESSION_READY,
  OMINO_SESSION_RUNNING,
  type omino_session_state,
} from "omino-api";
import { failureOf, type Failure } from "../../library/failure";
import { newScope } from "../../library/loaded";
import { textOf } from "../../library/reader";
import { keepGame, keptGame } from "./kept_games";
import { Repeater, type Rates } from "./repeater";
import { openSession, type Session } from "./session";
import { gameKey, type Values } from "./values";

export type State = omino_session_state;

/** How long the agent may go on making moves before the page draws and listens again. */
const BUSY_MS = 12;
const KEEP_EVERY_MS = 1000;

const seconds = (): number => performance.now() / 1000;

export class LiveGame {
  /** Absent while the fields describe no game. */
  state?: State;
  failure?: Failure;
  showsHint = false;
  onChange: () => void = () => undefined;

  private scope = newScope();
  private session: Session | null = null;
  private repeater = new Repeater();
  private isPaused = true;
  private frame = 0;
  private keptAt = 0;

  constructor(public values: Values) {
    const snapshot = keptGame(gameKey(values));
    this.open(snapshot);
    if (!snapshot) this.startIfWatched();
  }

  get notes(): string[] {
    return this.failure ? [] : this.scope.notes;
  }

  get isGoing(): boolean {
    return this.state?.phase === OMINO_SESSION_RUNNING || this.state?.phase === OMINO_SESSION_READY;
  }

  /** Takes the fields' values. Unless it starts `afresh`, a game that was kept goes on. */
  follow(values: Values, afresh = false): void {
    const key = gameKey(values);
    const isOther = afresh || key !== gameKey(this.values) || values.agent !== this.values.agent;
    if (isOther) this.keep();
    this.values = values;
    if (isOther) {
      this.open(afresh ? undefined : keptGame(key));
      this.startIfWatched();
    } else this.pause(this.isPaused);
  }

  /** For an example or a link. A game that has its settings goes on, unless it is over. */
  welcome(): void {
    if (this.isGoing || this.state?.phase === OMINO_SESSION_PAUSED) this.startIfWatched();
    else this.follow(this.values, true);
  }

  pause(isPaused: boolean): void {
    const { watch, speed } = this.values;
    this.isPaused = isPaused;
    if (isPaused) this.repeater = new Repeater();
    this.scope.c.omino_session_set(this.session, isPaused, watch, Number(speed), seconds());
    this.show();
    if (isPaused) this.keep();
  }

  toggleHint(): void {
    this.showsHint = !this.showsHint;
    this.show();
  }

  undo(): void {
    this.scope.c.omino_session_undo(this.session, seconds());
    this.show();
  }

  hold(key: number, rates: Rates): void {
    this.press(key, 1);
    this.repeater.hold(key, rates, performance.now());
    this.repeat();
    this.show();
  }

  release(key: number): void {
    this.repeater.release(key, performance.now());
  }

  snapshot(): string {
    return textOf(this.scope.c.omino_session_snapshot(this.session, seconds()));
  }

  dispose(): void {
    this.pause(true);
    this.close();
  }

  private close(): void {
    this.scope.dispose();
    this.session = null;
    this.state = this.failure = undefined;
  }

  private open(snapshot?: string): void {
    this.close();
    this.scope = newScope();
    try {
      this.session = openSession(this.scope, this.values, snapshot);
    } catch (error) {
      this.failure = failureOf(error);
      // No field is at fault, so the snapshot is one that this version cannot take.
      if (snapshot && !this.failure.field) this.open();
    }
    this.pause(true);
  }

  private startIfWatched(): void {
    if (this.state?.agent_plays && !matchMedia("(prefers-reduced-motion)").matches)
      this.pause(false);
  }

  private keep(): void {
    this.keptAt = performance.now();
    if (this.state) keepGame(gameKey(this.values), this.state.placed ? this.snapshot() : undefined);
  }

  private press(key: number, times: number): void {
    for (let i = 0; i < times; i++) this.scope.c.omino_session_press(this.session, key, seconds());
  }

  /** A repeat stops at the ground, where under some rules one more `down` would lock the piece. */
  private repeat(): boolean {
    const due = this.repeater.takeDue(performance.now());
    for (const { key, times } of due) {
      const state = this.scope.c.omino_session_view(this.session, false, seconds());
      const fall = (state?.falling[0]?.y ?? 0) - (state?.ghost[0]?.y ?? 0);
      this.press(key, Math.min(times, key === OMINO_KEY_DOWN ? fall : (state?.width ?? 0)));
    }
    return due.length > 0;
  }

  private catchUp(): boolean {
    const started = performance.now();
    let steps = 0;
    while (this.scope.c.omino_session_step(this.session, started / 1000)) {
      steps++;
      if (performance.now() - started > BUSY_MS) break;
    }
    return steps > 0;
  }

  private tick = (): void => {
    this.frame = 0;
    if (!this.isGoing) return;
    const changes = [this.repeat(), this.catchUp(), this.values.lines.trim()];
    if (changes.some(Boolean)) this.show();
    else this.frame = requestAnimationFrame(this.tick);
  };

  private show(): void {
    const placed = this.state?.placed;
    const state = this.scope.c.omino_session_view(this.session, this.showsHint, seconds());
    this.state = state ?? undefined;
    const canWait = state?.agent_plays && performance.now() < this.keptAt + KEEP_EVERY_MS;
    if (state?.placed !== placed && !(canWait && this.isGoing)) this.keep();
    if (this.isGoing) this.frame ||= requestAnimationFrame(this.tick);
    this.onChange();
  }
}
