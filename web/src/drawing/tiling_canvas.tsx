// A tiling on a canvas that pans and zooms: by wheel, drag, pinch, keys or its buttons.
import "./drawing.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { themeColor, useTheme } from "../shell/theme";
import { Camera, type Placing } from "./camera";
import { drawFar } from "./far";
import { Gestures, ZOOM_STEP, type Tool } from "./gestures";
import { drawNear } from "./near";
import { INKS, type Cell, type Picture } from "./picture";

/** Draws over the picture. `at` is in the canvas's own pixels. */
export type Overlay = (pen: CanvasRenderingContext2D, at: Placing, pointed?: Cell) => void;

interface Props {
  /** Keep it the same object while nothing in it changes. */
  picture: Picture;
  /** What it shows, in words. */
  label: string;
  tool?: Tool;
  overlay?: Overlay;
}

/** In CSS pixels. Below it, too many cells show to draw each as a shape. */
const SMALLEST_NEAR_CELL = 9;
/** So many shapes take a frame's time. */
const MOST_NEAR_CELLS = 7000;

function draw(canvas: HTMLCanvasElement, camera: Camera, scene: Scene, pointed?: Cell): void {
  const { picture, overlay, tool, theme } = scene;
  const scale = devicePixelRatio;
  const width = Math.round(camera.room.width * scale);
  const height = Math.round(camera.room.height * scale);
  const pen = canvas.getContext("2d");
  if (!pen || !width || !height) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const at = { left: camera.left * scale, top: camera.top * scale, cell: camera.cell * scale };
  const cells =
    Math.min(picture.width, width / at.cell) * Math.min(picture.height, height / at.cell);
  const isNear = camera.cell >= SMALLEST_NEAR_CELL && cells <= MOST_NEAR_CELLS;
  (isNear ? drawNear : drawFar)(pen, picture, at, INKS[theme]);
  pen.save();
  overlay?.(pen, at, pointed);
  pen.restore();
  if (!tool || !pointed) return;
  const { x, y } = camera.nearestInGrid(pointed);
  if (x !== pointed.x || y !== pointed.y) return;
  pen.strokeStyle = themeColor("--ink");
  pen.lineWidth = 2 * scale;
  pen.strokeRect(at.left + x * at.cell, at.top + y * at.cell, at.cell, at.cell);
}

type Scene = Props & { theme: keyof typeof INKS };

/** Its height follows the picture's proportions, up to the style's `--canvas-height`. */
export function TilingCanvas(props: Props): JSX.Element {
  const { picture, label, tool, overlay } = props;
  const theme = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useRef<Scene>({ ...props, theme });
  scene.current = { ...props, theme };
  const [isFitted, setFitted] = useState(true);
  const [spoken, setSpoken] = useState<Cell>();

  const { camera, gestures, reframe } = useMemo(() => {
    let pointed: Cell | undefined;
    let isDue = false;
    const redraw = (): void => {
      if (isDue) return;
      isDue = true;
      requestAnimationFrame(() => {
        isDue = false;
        if (canvas.current) draw(canvas.current, camera, scene.current, pointed);
        setFitted(camera.isFitted);
      });
    };
    const point = (cell: Cell | undefined, byKey = false): void => {
      if (byKey) setSpoken(cell);
      if (cell?.x !== pointed?.x || cell?.y !== pointed?.y) redraw();
      pointed = cell;
    };
    const camera = new Camera(redraw);
    const reframe = (): void => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = canvas.current ?? {};
      if (width) camera.frame(scene.current.picture, { width, height });
    };
    const gestures = new Gestures({ camera, point, tool: () => scene.current.tool });
    return { camera, gestures, reframe };
  }, []);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const listening = new AbortController();
    const observer = new ResizeObserver(reframe);
    gestures.listen(canvas.current, listening.signal);
    observer.observe(canvas.current);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [gestures, reframe]);
  useLayoutEffect(reframe, [reframe, picture, overlay, theme]);

  const keys = tool
    ? "Arrows move, Space acts on the cell, plus and minus zoom."
    : "Plus and minus zoom, arrows pan.";
  return (
    <div class="tiling-canvas">
      <div style={{ aspectRatio: `${picture.width} / ${picture.height}` }}>
        <canvas
          ref={canvas}
          class={tool ? "worked" : isFitted ? "" : "zoomed"}
          tabIndex={0}
          role={tool ? "application" : "img"}
          aria-label={`${label} ${keys}`}
        />
      </div>
      <div class="zoom" role="group" aria-label="Zoom">
        <button type="button" aria-label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)}>
          +
        </button>
        <button
          type="button"
          aria-label="Zoom out"
          aria-disabled={isFitted}
          onClick={() => camera.zoom(1 / ZOOM_STEP)}
        >
          −
        </button>
        <button type="button" aria-disabled={isFitted} onClick={() => camera.fit()}>
          Fit
        </button>
      </div>
      <p class="unseen" aria-live="polite">
        {spoken && tool?.describe(spoken)}
      </p>
    </div>
  );
}
