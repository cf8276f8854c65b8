import "./mosaic.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Picture } from "../../drawing/picture";
import { TilingCanvas } from "../../drawing/tiling_canvas";
import { defineView, type BodyProps } from "../../shell/view";
import { counted } from "../../ui/figures";
import { DropZone, OpenButton } from "../../ui/files";
import { FailureMessage, Notes, OptionLabels } from "../../ui/message";
import { RunBar } from "../../ui/run_bar";
import { Cropper } from "./cropper";
import { examples } from "./examples";
import { MosaicCommand, MosaicFiles } from "./files";
import { boundsOf } from "./frame";
import { Parts } from "./parts";
import { byColor, shadeOf } from "./report";
import { Settings } from "./settings";
import { Summary } from "./summary";
import { takeTable } from "./table_field";
import { useMosaic, type Made } from "./use_mosaic";
import { schema, tableOf, type Values } from "./values";

const LABELS = {
  resize: "Width",
  colors: "Colours",
  "max-colors": "At most",
  contrast: "Contrast",
  pieces: "Pieces",
  stock: "Stock",
};

const TABLE_ENDINGS = /\.(csv|tsv|txt)$/i;

function Drawing({ made, labels }: { made: Made; labels: boolean }): JSX.Element {
  const { width, height, pieces } = made.report;
  const picture = useMemo((): Picture => {
    const { report, numbers, colors, cells } = made;
    const keys = new Map(byColor(report.used).map(({ color }, i) => [shadeOf(color), `${i + 1}`]));
    const labelOf = (number: number): string => keys.get(colors[number] ?? 0) ?? "";
    return {
      width: report.width,
      height: report.height,
      numbers,
      colors,
      cells,
      marksErrors: true,
      hasStuds: report.mode === "bricks" && !labels,
      labelOf: labels ? labelOf : undefined,
    };
  }, [made, labels]);
  const label = `The mosaic: ${width} by ${height} cells, in ${counted(pieces, "piece")}.`;
  return <TilingCanvas picture={picture} label={label} />;
}

/** A drop zone hears of a paste only while the focus is in it. */
function usePastedFile(onFile: (file: File) => void, isShown: boolean): void {
  useEffect(() => {
    const onPaste = ({ clipboardData, defaultPrevented, target }: ClipboardEvent): void => {
      const file = clipboardData?.files[0];
      const isTyping = (target as Element).matches("textarea, input[type=text]");
      if (file && isShown && !defaultPrevented && !isTyping) onFile(file);
    };
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, [onFile, isShown]);
}

function Body({ work, isShown }: BodyProps<Values>): JSX.Element {
  const { values } = work;
  const { opened, made, isStale, failure, notes, job, search } = useMosaic(values);
  const [labels, setLabels] = useState(false);
  const takePicture = (picture: File): void =>
    work.set({ picture, crop: "" }, `open ${picture.lastModified}`);
  const wantsPalette = values.colors === "table" && !tableOf(values, "palette");
  const takeFile = (file: File): void =>
    TABLE_ENDINGS.test(file.name)
      ? takeTable(work, wantsPalette ? "palette" : "stock", file)
      : takePicture(file);
  usePastedFile(takeFile, isShown);
  const stale = isStale ? "stale" : "";
  const isSettled = !isStale && ["optimal", "stalled"].includes(made?.report.stopped ?? "");

  return (
    <OptionLabels.Provider value={LABELS}>
      <DropZone class="columns" onFile={takeFile}>
        <div class="card stage">
          <div class="pair">
            <div class="source">
              <div class="open">
                <OpenButton onFile={takePicture} accept="image/*,.ppm,.pgm,.pbm,.pnm">
                  Open a photo
                </OpenButton>
                <span class="hint">or drop or paste one. It stays on your device.</span>
              </div>
              {failure?.field === "picture" && <FailureMessage failure={failure} />}
              {opened ? (
                <Cropper
                  preview={opened.preview}
                  bounds={boundsOf(values, opened.photo)}
                  crop={values.crop}
                  onCrop={(crop, gesture) => work.set({ crop }, gesture)}
                />
              ) : (
                !failure && <p class="waiting">Reading the picture…</p>
              )}
            </div>
            <div class={`drawn ${stale}`}>
              {made ? <Drawing made={made} labels={labels} /> : <div class="waiting" />}
            </div>
          </div>
          {!failure?.field && <FailureMessage failure={failure} />}
          {made && isStale && failure && (
            <p class="earlier">
              This mosaic is from your earlier settings.
              {failure.field && " Mend the field with the red message for a new one."}
            </p>
          )}
          {made && (
            <div class={`summary ${stale}`}>
              <Summary report={made.report} />
            </div>
          )}
          <RunBar job={job} action="Search longer" onStart={search} isSpent={isSettled}>
            <label class="check">
              <input type="checkbox" checked={labels} onChange={() => setLabels(!labels)} />
              Number the colours (zoom in to read them)
            </label>
          </RunBar>
          <Notes notes={notes} />
        </div>
        <Settings form={{ work, failure }} />
        {made && (
          <div class={`stack takings ${stale}`} inert={isStale}>
            <div class="card">
              <MosaicFiles made={made} labels={labels} />
            </div>
            <div class="card parts">
              <Parts report={made.report} />
            </div>
            <MosaicCommand made={made} labels={labels} />
          </div>
        )}
      </DropZone>
    </OptionLabels.Provider>
  );
}

export const mosaicView = defineView({
  id: "mosaic",
  title: "Mosaic",
  purpose: "Turn a photo into bricks or a poster, with its parts and instructions.",
  schema,
  examples,
  Body,
});
