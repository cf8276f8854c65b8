// Which part of a grid a canvas shows. Lengths are in CSS pixels.
import type { Cell } from "./picture";

export interface Size {
  width: number;
  height: number;
}

/** Where the grid's top left corner lies on the canvas, and how large a cell is. */
export interface Placing {
  left: number;
  top: number;
  cell: number;
}

const MARGIN = 10;
const LARGEST_CELL = 96;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** Centres what fits, and lets what does not leave no gap but the margin. */
const settle = (start: number, length: number, room: number): number =>
  length <= room - 2 * MARGIN ? (room - length) / 2 : clamp(start, room - MARGIN - length, MARGIN);

export class Camera implements Placing {
  left = 0;
  top = 0;
  cell = 1;
  /** It shows the whole grid, and goes on doing so when the canvas changes its size. */
  isFitted = true;
  room: Size = { width: 0, height: 0 };
  private grid: Size = { width: 1, height: 1 };

  constructor(private onMove: () => void) {}

  frame(grid: Size, room: Size): void {
    const isSameGrid = grid.width === this.grid.width && grid.height === this.grid.height;
    this.grid = { width: grid.width, height: grid.height };
    this.room = room;
    if (this.isFitted || !isSameGrid) this.fit();
    else this.zoom(1);
  }

  fit(): void {
    this.zoom(0);
  }

  /** Keeps the point `about` in its place. False if it can go no further. */
  zoom(factor: number, about = { x: this.room.width / 2, y: this.room.height / 2 }): boolean {
    const { grid, room, cell: before } = this;
    const fitting = Math.min(
      Math.max(room.width - 2 * MARGIN, 1) / grid.width,
      Math.max(room.height - 2 * MARGIN, 1) / grid.height,
      LARGEST_CELL,
    );
    this.cell = clamp(before * factor, fitting, LARGEST_CELL);
    this.isFitted = this.cell === fitting;
    const growth = this.cell / before - 1;
    this.pan((this.left - about.x) * growth, (this.top - about.y) * growth);
    return this.cell !== before;
  }

  pan(right: number, down: number): void {
    this.left = settle(this.left + right, this.grid.width * this.cell, this.room.width);
    this.top = settle(this.top + down, this.grid.height * this.cell, this.room.height);
    this.onMove();
  }

  /** Pans as little as brings that cell into sight. */
  reveal({ x, y }: Cell): void {
    const shift = (start: number, room: number): number =>
      clamp(start, MARGIN, room - MARGIN - this.cell) - start;
    this.pan(
      shift(this.left + x * this.cell, this.room.width),
      shift(this.top + y * this.cell, this.room.height),
    );
  }

  /** It may lie outside the grid. */
  cellAt({ x, y }: Cell): Cell {
    return {
      x: Math.floor((x - this.left) / this.cell),
      y: Math.floor((y - this.top) / this.cell),
    };
  }

  nearestInGrid({ x, y }: Cell): Cell {
    return { x: clamp(x, 0, this.grid.width - 1), y: clamp(y, 0, this.grid.height - 1) };
  }
}

/** The columns or rows that show: the first, and one past the last. */
export function inSight(
  start: number,
  cell: number,
  count: number,
  room: number,
): [number, number] {
  return [
    clamp(Math.floor(-start / cell), 0, count),
    clamp(Math.ceil((room - start) / cell), 0, count),
  ];
}
