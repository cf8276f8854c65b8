// The picture, and a frame on it that moves by mouse, finger, keys or buttons.
import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  cropOf,
  frameOf,
  moved,
  pulled,
  scaled,
  type Bounds,
  type Frame,
  type Point,
} from "./frame";

const CORNERS: Record<string, Point> = {
  nw: { x: -1, y: -1 },
  ne: { x: 1, y: -1 },
  sw: { x: -1, y: 1 },
  se: { x: 1, y: 1 },
};
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const CLOSER = 0.85;
const ZOOM_KEYS: Record<string, number | undefined> = { "+": CLOSER, "=": CLOSER, "-": 1 / CLOSER };
const STEPS_ACROSS = 50;
/** A smaller picture is taken for pixel art, and shown sharp. */
const SMALLEST_SMOOTHED = 100;

interface Props {
  preview: ImageBitmap;
  bounds: Bounds;
  crop: string;
  onCrop: (crop: string, gesture?: string) => void;
}

interface Drag {
  pointer: number;
  gesture: string;
  from: Point;
  frame: Frame;
  corner?: Point;
}

export function Cropper({ preview, bounds, crop, onCrop }: Props): JSX.Element {
  const { picture } = bounds;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef<Drag>();
  const frame = frameOf(crop, bounds);
  const become = (next: Frame, gesture?: string): void => onCrop(cropOf(next, picture), gesture);
  useLayoutEffect(() => {
    const { width, height } = preview;
    if (canvas.current) Object.assign(canvas.current, { width, height });
    canvas.current?.getContext("2d")?.drawImage(preview, 0, 0);
  }, [preview]);

  const onPointerDown = (event: TargetedPointerEvent<HTMLElement>): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = {
      pointer: event.pointerId,
      gesture: `crop at ${event.timeStamp}`,
      from: { x: event.clientX, y: event.clientY },
      frame,
      corner: CORNERS[(event.target as HTMLElement).dataset.corner ?? ""],
    };
  };
  const onPointerMove = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (drag.current?.pointer !== pointerId || !canvas.current) return;
    const { from, frame: first, corner, gesture } = drag.current;
    const scale = picture.width / canvas.current.clientWidth;
    const by = { x: (clientX - from.x) * scale, y: (clientY - from.y) * scale };
    become(corner ? pulled(first, corner, by, bounds) : moved(first, by), gesture);
  };
  const endDrag = (): void => (drag.current = undefined);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const zoom = ZOOM_KEYS[event.key];
    const step = Math.ceil(Math.max(picture.width, picture.height) / STEPS_ACROSS);
    if (arrow) {
      const by = { x: arrow.x * step, y: arrow.y * step };
      become(event.shiftKey ? pulled(frame, { x: 1, y: 1 }, by, bounds) : moved(frame, by));
    } else if (zoom) become(scaled(frame, zoom, bounds));
    else return;
    event.preventDefault();
  };

  const across = (length: number): string => `${(100 * length) / picture.width}%`;
  const down = (length: number): string => `${(100 * length) / picture.height}%`;
  const place = {
    left: across(frame.left),
    top: down(frame.top),
    width: across(frame.width),
    height: down(frame.height),
  };
  const canMove = frame.width < picture.width || frame.height < picture.height;
  return (
    <>
      <div class="cropper" style={{ "--ratio": picture.width / picture.height }}>
        <div class="shaded">
          <canvas ref={canvas} class={picture.width < SMALLEST_SMOOTHED ? "sharp" : ""} />
          <div style={place} />
        </div>
        <div
          class={`frame ${canMove ? "movable" : ""}`}
          style={place}
          tabIndex={0}
          role="application"
          aria-label="Crop. Arrows move the frame, Shift and arrows resize it, plus and minus zoom."
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={endDrag}
          onPointerCancel={endDrag}
          onKeyDown={onKeyDown}
        >
          {Object.keys(CORNERS).map((name) => (
            <span key={name} data-corner={name} />
          ))}
        </div>
      </div>
      <div class="buttons" role="group" aria-label="Crop">
        <button type="button" onClick={() => become(scaled(frame, CLOSER, bounds))}>
          Closer
        </button>
        <button
          type="button"
          aria-disabled={!crop}
          onClick={() => become(scaled(frame, 1 / CLOSER, bounds))}
        >
          Wider
        </button>
        <button type="button" aria-disabled={!crop} onClick={() => onCrop("")}>
          No crop
        </button>
      </div>
      <p class="hint" aria-live="polite">
        {canMove
          ? `${Math.round(frame.width)} × ${Math.round(frame.height)} of its ${picture.width} × ${picture.height} pixels`
          : "Drag a corner to crop it."}
      </p>
    </>
  );
}
