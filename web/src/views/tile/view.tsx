import "./tile.css";
import type { JSX } from "preact";
import type { Failure } from "../../library/failure";
import { defineView, type BodyProps } from "../../shell/view";
import { Segments } from "../../ui/fields";
import { DropZone } from "../../ui/files";
import { Notes, OptionLabels } from "../../ui/message";
import { onEnter, RunBar } from "../../ui/run_bar";
import { examples } from "./examples";
import { JobOptions, MoreOptions, StartFailure } from "./options";
import { Details, Headline, Stepper } from "./outcome";
import { PiecesCard } from "./pieces_card";
import { Stage } from "./stage";
import { openTarget, TargetCard } from "./target_card";
import { TileCommand } from "./tile_command";
import { useProblem } from "./use_problem";
import { useSolver } from "./use_solver";
import { schema, seeksRectangle, startInput, type Values } from "./values";

const JOBS = { tile: "Tile", pack: "Pack", count: "Count" };

const INVITATIONS = {
  tile: "Solve covers the target as well as it can",
  pack: "Solve fits the pieces in, and cells may stay bare",
  count: "Solve counts the solutions, and shows each",
};

/** The library's names for options, as the view has them. */
const LABELS = {
  invert: "Invert",
  threshold: "Threshold",
  resize: "Scale to width",
  leave: "Labels to leave bare",
  forbid: "Pieces to leave out",
  pieces: "Pieces",
  start: "Lay by hand",
  exact: "Only a perfect tiling",
  unique: "Turned and mirrored are the same",
  time: "Time limit",
};

/** The fields of each card, under its title. */
const CARDS = {
  "What to cover": ["target", "width", "height", "threshold", "leave"],
  "With what": ["pieces"],
  "More options": ["time", "seed"],
};

function Body({ work }: BodyProps<Values>): JSX.Element {
  const { values } = work;
  const problem = useProblem(work);
  const solver = useSolver(work, problem.board.cells.length);
  const failures = [...problem.failures, ...(solver.failure ? [solver.failure] : [])];
  const about = (fields: string[]): Failure | undefined =>
    failures.find(({ field = "" }) => fields.includes(field));
  const faulty = Object.entries(CARDS).find(([, fields]) => about(fields))?.[0];
  const invitation = `${INVITATIONS[values.job]}${startInput(values) ? ", round what you have laid" : ""}.`;
  const solveOnKey = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (key === "Enter" && (ctrlKey || metaKey)) solver.solve();
  };

  return (
    <OptionLabels.Provider value={LABELS}>
      <DropZone onFile={(file) => void openTarget(work, file)}>
        <div class="columns" onKeyDown={solveOnKey}>
          <div class="card answer">
            <div class="ask">
              <Segments
                label="Job"
                options={JOBS}
                value={values.job}
                onChange={(job) => work.set({ job })}
              />
              <RunBar job={solver} action="Solve" onStart={() => solver.solve()} />
            </div>
            <JobOptions work={work} />
            <Headline
              values={values}
              solver={solver}
              idle={faulty ? `Something needs mending under “${faulty}”.` : invitation}
            />
            <StartFailure work={work} failure={about(["start"])} />
            <Stage values={values} problem={problem} solver={solver}>
              {values.job === "count" && <Stepper solver={solver} />}
            </Stage>
            <Details values={values} solver={solver} failure={about([""])} />
            <Notes notes={[...new Set([...problem.notes, ...solver.notes])]} />
          </div>
          <div
            class="stack inputs"
            onKeyDown={onEnter(() => solver.solve())}
            aria-busy={problem.isReading}
          >
            {!seeksRectangle(values) && (
              <TargetCard
                work={work}
                failure={about(CARDS["What to cover"])}
                isPicture={problem.isPicture}
              />
            )}
            <PiecesCard work={work} problem={problem} failure={about(CARDS["With what"])} />
            <MoreOptions work={work} failure={about(CARDS["More options"])} />
          </div>
          <TileCommand values={values} isPicture={problem.isPicture} nth={solver.nth} />
        </div>
      </DropZone>
    </OptionLabels.Provider>
  );
}

export const tileView = defineView({
  id: "tile",
  title: "Tile",
  purpose: "Cover a shape with pieces, pack them, or count the ways.",
  schema,
  examples,
  Body,
});
