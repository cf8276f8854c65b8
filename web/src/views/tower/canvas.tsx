import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTheme } from "../../shell/theme";
import type { Pen } from "./paint";

/** Draws in CSS pixels. */
export type Painter = (pen: Pen, width: number, height: number) => void;

/** Is painted again when its painter, its size or the theme changes. */
export function Canvas({ paint, label }: { paint: Painter; label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const theme = useTheme();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || !width) return;
    pen.reset();
    pen.scale(pen.canvas.width / width, pen.canvas.height / height);
    paint(pen, width, height);
  }, [paint, width, height, theme]);
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      width={Math.round(width * devicePixelRatio)}
      height={Math.round(height * devicePixelRatio)}
    />
  );
}
