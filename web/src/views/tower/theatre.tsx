// Plays the film of a tower.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Segments } from "../../ui/fields";
import { grouped } from "../../ui/figures";
import { CloseUp } from "./close_up";
import { heightAfter } from "./film";
import { endOf, entryOf, frameAt, restOf } from "./moments";
import { Overview } from "./overview";
import type { Scene } from "./paint";

const MOMENTS_A_SECOND = { Slow: 4, Brisk: 14, Fast: 80, Rush: 1500 };
type Speed = keyof typeof MOMENTS_A_SECOND;
const SPEEDS = { Slow: "Slow", Brisk: "Brisk", Fast: "Fast", Rush: "Rush" };
const JETS_EACH_SIDE = 9;
/** A tab that was hidden goes on from where it was. */
const LONGEST_TICK_MS = 100;

const wantsLessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** With the first period, or far enough in for there to be a tower to look at. */
function openingOf({ film, proof }: Scene): number {
  const start = proof && proof.start < film.rocks.length ? proof.start : 0;
  return entryOf(film, Math.min(Math.max(start, 10), film.rocks.length - 1));
}

function Jets({ jets, push }: { jets: string; push: number }): JSX.Element {
  const before = jets.slice(Math.max(push - JETS_EACH_SIDE, 0), Math.max(push, 0));
  return (
    <code class="jets" aria-hidden="true">
      {before.padStart(JETS_EACH_SIDE)}
      <b>{jets[push] ?? " "}</b>
      {jets.slice(push + 1, push + 1 + JETS_EACH_SIDE).padEnd(JETS_EACH_SIDE)}
    </code>
  );
}

export function Theatre({ scene, isShown }: { scene: Scene; isShown: boolean }): JSX.Element {
  const { film } = scene;
  const end = endOf(film);
  const [speed, setSpeed] = useState<Speed>("Brisk");
  const opening = { scene, moment: openingOf(scene), plays: !wantsLessMotion.matches };
  const [stored, setState] = useState(opening);
  const state = stored.scene === scene ? stored : opening;
  if (state !== stored) setState(state);
  const plays = state.plays && state.moment < end;

  useEffect(() => {
    if (!plays || !isShown) return;
    let last: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      const moments =
        (Math.min(now - (last ?? now), LONGEST_TICK_MS) * MOMENTS_A_SECOND[speed]) / 1000;
      last = now;
      setState((old) =>
        old.plays ? { ...old, moment: Math.min(old.moment + moments, end) } : old,
      );
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [plays, isShown, speed, end]);

  const whole = Math.floor(state.moment);
  const frame = frameAt(film, plays && !wantsLessMotion.matches ? state.moment : whole);
  const number = frame.landed + (frame.falling ? 1 : 0);
  const go = (moment: number, goesOn = false): void =>
    setState({ scene, moment: Math.max(Math.min(moment, end), 0), plays: goesOn });

  return (
    <div class="card theatre">
      <div class="screens">
        <CloseUp scene={scene} frame={frame} />
        <Overview
          scene={scene}
          row={frame.falling?.y ?? frame.height}
          onPick={({ rocksBefore }) => go(entryOf(film, rocksBefore), plays)}
        />
      </div>
      <div class="caption">
        <p aria-live={plays ? "off" : "polite"}>
          <b>Rock {grouped(number)}</b>
          {plays && speed !== "Slow" ? "" : ` ${frame.caption}`}. Height{" "}
          {grouped(heightAfter(film, frame.landed))}.
        </p>
        <Jets jets={film.jets} push={frame.push} />
      </div>
      <input
        type="range"
        aria-label="Rocks at rest"
        min={0}
        max={film.rocks.length}
        value={frame.landed}
        onInput={({ currentTarget }) => go(restOf(film, currentTarget.valueAsNumber))}
      />
      <div class="buttons">
        <button type="button" class="play" onClick={() => go(whole < end ? whole : 0, !plays)}>
          {plays ? "Pause" : "Play"}
        </button>
        <button
          type="button"
          aria-label="Step back"
          title="Step back"
          onClick={() => go(whole - 1)}
        >
          ‹
        </button>
        <button type="button" aria-label="Step" title="Step" onClick={() => go(whole + 1)}>
          ›
        </button>
        <Segments label="Speed" options={SPEEDS} value={speed} onChange={setSpeed} />
      </div>
    </div>
  );
}
