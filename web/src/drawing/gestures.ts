// Mouse, touch and keys on a canvas: they move its camera, or work a tool.
import type { Camera } from "./camera";
import type { Cell } from "./picture";

/** With a tool, the main button and one finger work it; other buttons and two fingers pan. */
export interface Tool {
  /** The cells that these are given may lie outside the grid. */
  onPress: (cell: Cell) => void;
  onDrag?: (from: Cell, to: Cell) => void;
  onRelease?: (cell: Cell) => void;
  /** Gives true if it has taken the key. */
  onKey?: (key: string) => boolean;
  /** What to tell a screen reader of the cell that the keys have reached. */
  describe: (cell: Cell) => string;
}

export interface Stage {
  camera: Camera;
  tool: () => Tool | undefined;
  /** The cell under the mouse, or the one that the keys have reached. */
  point: (cell: Cell | undefined, byKey?: boolean) => void;
}

export const ZOOM_STEP = 1.6;
const PAN_STEP = 60;
/** A finger that has moved less may yet be the first of two. */
const TOUCH_SLOP = 8;
/** A wheel that was scrolling the page so lately goes on doing so. */
const SCROLLING_MS = 400;

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number | undefined> = {
  "+": ZOOM_STEP,
  "=": ZOOM_STEP,
  "-": 1 / ZOOM_STEP,
  "0": 0,
};

const distance = (a: Cell, b: Cell): number => Math.hypot(a.x - b.x, a.y - b.y);

export class Gestures {
  private pointers = new Map<number, Cell>();
  /** Where the tool was last worked. A finger's stroke waits until it is known to be one. */
  private stroke?: { at: Cell; isWaiting: boolean };
  private cursor?: Cell;
  private scrolledAt = -Infinity;

  constructor(private stage: Stage) {}

  /** Until `signal` aborts. */
  listen(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const spot = ({ clientX, clientY }: MouseEvent): Cell => {
      const { left, top } = canvas.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };
    const on = <Kind extends keyof HTMLElementEventMap>(
      kind: Kind,
      listener: (event: HTMLElementEventMap[Kind]) => void,
    ): void => canvas.addEventListener(kind, listener, { signal, passive: false });
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.down(event, spot(event));
    });
    on("pointermove", (event) => this.move(event, spot(event)));
    on("pointerup", (event) => this.up(event));
    on("pointercancel", (event) => this.up(event));
    on("pointerleave", () => this.stage.point(undefined));
    on("blur", () => this.stage.point(undefined));
    on("contextmenu", (event) => this.stage.tool() && event.preventDefault());
    on("wheel", (event) => this.wheel(event, spot(event)));
    on("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && this.key(event))
        event.preventDefault();
    });
    addEventListener("scroll", () => (this.scrolledAt = performance.now()), { signal });
  }

  private down(event: PointerEvent, at: Cell): void {
    this.pointers.set(event.pointerId, at);
    if (this.stroke && !this.stroke.isWaiting) this.release();
    const works = this.stage.tool() && this.pointers.size === 1 && event.button === 0;
    this.stroke = works ? { at, isWaiting: true } : undefined;
    if (event.pointerType !== "touch") this.press();
  }

  private press(): void {
    if (!this.stroke?.isWaiting) return;
    this.stroke.isWaiting = false;
    this.cursor = this.stage.camera.cellAt(this.stroke.at);
    this.stage.tool()?.onPress(this.cursor);
  }

  private release(): void {
    if (this.stroke) this.stage.tool()?.onRelease?.(this.stage.camera.cellAt(this.stroke.at));
    this.stroke = undefined;
  }

  private move(event: PointerEvent, at: Cell): void {
    const { camera, tool, point } = this.stage;
    const before = this.pointers.get(event.pointerId);
    if (tool() && (!before || this.stroke)) point((this.cursor = camera.cellAt(at)));
    if (!before) return;
    this.pointers.set(event.pointerId, at);
    if (this.stroke) {
      if (this.stroke.isWaiting && distance(at, this.stroke.at) < TOUCH_SLOP) return;
      this.press();
      tool()?.onDrag?.(camera.cellAt(this.stroke.at), camera.cellAt(at));
      this.stroke.at = at;
      return;
    }
    const other = [...this.pointers.values()].find((spot) => spot !== at);
    const share = 1 / this.pointers.size;
    camera.pan((at.x - before.x) * share, (at.y - before.y) * share);
    if (other && distance(before, other) > 0) {
      const middle = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
      camera.zoom(distance(at, other) / distance(before, other), middle);
    }
  }

  private up(event: PointerEvent): void {
    this.pointers.delete(event.pointerId);
    if (event.type === "pointerup") this.press();
    if (this.stroke?.isWaiting) this.stroke = undefined;
    this.release();
  }

  private wheel(event: WheelEvent, at: Cell): void {
    if (!event.ctrlKey && performance.now() - this.scrolledAt < SCROLLING_MS) return;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch comes as small steps of the wheel, with Ctrl.
    const speed = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0025;
    if (this.stage.camera.zoom(Math.exp(-pixels * speed), at) || event.ctrlKey)
      event.preventDefault();
  }

  private key({ key, shiftKey }: KeyboardEvent): boolean {
    const { camera, point } = this.stage;
    const [tool, zoom, arrow] = [this.stage.tool(), ZOOMS[key], ARROWS[key]];
    if (zoom !== undefined) camera.zoom(zoom);
    else if (!tool) {
      if (!arrow || camera.isFitted) return false;
      camera.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    } else if (arrow || key === " " || key === "Enter") {
      const from = camera.nearestInGrid(this.cursor ?? camera.cellAt({ x: 0, y: 0 }));
      const [dx, dy] = arrow ?? [0, 0];
      const to = (this.cursor = camera.nearestInGrid({ x: from.x + dx, y: from.y + dy }));
      if (!arrow) tool.onPress(to);
      else if (shiftKey) tool.onDrag?.(from, to);
      if (!arrow || (shiftKey && tool.onDrag)) tool.onRelease?.(to);
      camera.reveal(to);
      point(to, true);
    } else return tool.onKey?.(key) ?? false;
    return true;
  }
}
