// Why the heights are right, in pictures and plain words.
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { counted, grouped } from "../../ui/figures";
import { Canvas, type Painter } from "./canvas";
import { readable } from "./digits";
import { heightAfter } from "./film";
import type { Answer, Heights, Proof } from "./jobs";
import { paintChamber, type Scene } from "./paint";

function Top({ scene, rocks }: { scene: Scene; rocks: number }): JSX.Element {
  const top = heightAfter(scene.film, rocks);
  const paint = useCallback<Painter>(
    (pen, width, height) => {
      const cell = Math.min(width / (scene.film.width + 0.3), height / 12);
      const high = top + 1;
      pen.transform(cell, 0, 0, -cell, (width - cell * scene.film.width) / 2, high * cell);
      paintChamber(pen, scene, rocks, high - height / cell, high);
    },
    [scene, rocks, top],
  );
  return (
    <figure>
      <Canvas paint={paint} label={`The top after ${counted(rocks, "rock")}`} />
      <figcaption class="hint">
        {counted(rocks, "rock")}
        <br />
        {counted(top, "row")}
      </figcaption>
    </figure>
  );
}

function Sum({ answer, proof }: { answer: Answer; proof: Proof }): JSX.Element | null {
  const { rocks, height, sum } = answer;
  if (!sum || !height) return null;
  const periods = readable(sum.periods);
  return (
    <div class="sum">
      <p>
        {readable(rocks)} rocks are the first {grouped(sum.early)}, which stand{" "}
        {counted(sum.earlyHeight, "row")} high, and then {periods}{" "}
        {periods === "1" ? "period" : "periods"}:
      </p>
      <p class="equation">
        {grouped(sum.earlyHeight)} + {periods} × {grouped(proof.rise)} = <b>{readable(height)}</b>
      </p>
    </div>
  );
}

function Repeats({ scene, proof }: { scene: Scene; proof: Proof }): JSX.Element {
  const { start, period, rise, hasFronts } = proof;
  const filmed = scene.film.rocks.length;
  const ends = [1, 2, 3].map((n) => start + n * period).filter((rocks) => rocks <= filmed);
  return (
    <>
      <p class="verdict good">
        {start ? `After the first ${counted(start, "rock")}, every` : "Every"}{" "}
        {period === 1 ? "rock adds" : `${grouped(period)} rocks add`} {counted(rise, "row")}.
      </p>
      {ends.length > 1 && (
        <div class="tops">
          {ends.map((rocks) => (
            <Top key={rocks} scene={scene} rocks={rocks} />
          ))}
        </div>
      )}
      <p>
        {hasFronts
          ? "Some rocks fall down a shaft that grows ever deeper, so the tower never comes back " +
            "whole. But they land at a few fronts, each of which repeats and rises at its own " +
            "pace, and none can catch up with the one above. That is checked, and holds for ever."
          : "After each such period the same rock meets the same jet, and all the rows that " +
            "rocks can reach look the same. So the next period must go as the last one did, for ever."}
      </p>
      {start + period > filmed && (
        <p class="hint">
          The first period ends with rock {grouped(start + period)}, and the page plays only the
          first {grouped(filmed)}. The saved picture shows that period.
        </p>
      )}
    </>
  );
}

export function Reasons({ heights }: { heights: Heights }): JSX.Element {
  const { proof, answers, shortfall } = heights;
  return (
    <div class="card reasons">
      <h3>How we know</h3>
      {proof && <Repeats scene={heights} proof={proof} />}
      {proof && answers.map((answer, i) => <Sum key={i} answer={answer} proof={proof} />)}
      {!proof && (
        <p>
          {shortfall
            ? "No proof was found that this tower repeats, and omino never guesses. It gives " +
              "heights only as far as it has dropped every rock. A longer time limit gets " +
              "farther, and may find a proof."
            : "Every rock was dropped, one by one. Ask for more rocks, such as 10^12, to see " +
              "whether the tower repeats."}
        </p>
      )}
    </div>
  );
}
