// The part of the picture that becomes the mosaic. Lengths are in the picture's pixels.
import type { Size } from "../../drawing/camera";
import type { Values } from "./values";

export interface Frame extends Size {
  left: number;
  top: number;
}

export interface Point {
  x: number;
  y: number;
}

/** What a frame must keep to. */
export interface Bounds {
  picture: Size;
  /** Its width over its height, if the mosaic has both. */
  ratio?: number;
}

/** So that its corners stay apart, a frame is no less than this share of the picture. */
const SMALLEST_SHARE = 1 / 20;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

export function boundsOf({ width, height }: Values, picture: Size): Bounds {
  const ratio = Number(width) / Number(height);
  return { picture, ratio: Number.isFinite(ratio) && ratio > 0 ? ratio : undefined };
}

/** In whole pixels, and inside the picture. */
function settled(frame: Frame, picture: Size): Frame {
  const width = clamp(Math.round(frame.width), 1, picture.width);
  const height = clamp(Math.round(frame.height), 1, picture.height);
  const left = clamp(Math.round(frame.left), 0, picture.width - width);
  const top = clamp(Math.round(frame.top), 0, picture.height - height);
  return { left, top, width, height };
}

const aboutMiddle = (frame: Frame, width: number, height: number): Frame => ({
  left: frame.left + (frame.width - width) / 2,
  top: frame.top + (frame.height - height) / 2,
  width,
  height,
});

/** The pixels that the library gets. */
export function croppedPart(crop: string, picture: Size): Frame {
  const numbers = /^\d+(,\d+){3}$/.test(crop) ? crop.split(",").map(Number) : [];
  const [left = 0, top = 0, width = picture.width, height = picture.height] = numbers;
  return settled({ left, top, width, height }, picture);
}

/** What shows in the mosaic: given both sides, the library takes the middle of what it gets. */
export function frameOf(crop: string, { picture, ratio }: Bounds): Frame {
  const part = croppedPart(crop, picture);
  if (!ratio) return part;
  const width = Math.min(part.width, part.height * ratio);
  return aboutMiddle(part, width, width / ratio);
}

export function cropOf(frame: Frame, picture: Size): string {
  const { left, top, width, height } = settled(frame, picture);
  return width === picture.width && height === picture.height
    ? ""
    : [left, top, width, height].join();
}

export const moved = (frame: Frame, by: Point): Frame => ({
  ...frame,
  left: frame.left + by.x,
  top: frame.top + by.y,
});

const smallestSide = ({ width, height }: Size): number => Math.min(width, height) * SMALLEST_SHARE;

export function scaled(frame: Frame, factor: number, { picture, ratio }: Bounds): Frame {
  const least = Math.min(smallestSide(picture) / Math.min(frame.width, frame.height), 1);
  const most = Math.min(picture.width / frame.width, picture.height / frame.height);
  const scale = clamp(factor, least, ratio ? most : Infinity);
  return aboutMiddle(frame, frame.width * scale, frame.height * scale);
}

/** Pulls one corner, such as (1, -1) for the top right, while the opposite one stays. */
export function pulled(frame: Frame, corner: Point, by: Point, { picture, ratio }: Bounds): Frame {
  const fixedX = frame.left + (corner.x < 0 ? frame.width : 0);
  const fixedY = frame.top + (corner.y < 0 ? frame.height : 0);
  const widest = corner.x < 0 ? fixedX : picture.width - fixedX;
  const tallest = corner.y < 0 ? fixedY : picture.height - fixedY;
  const least = smallestSide(picture);
  let width = frame.width + corner.x * by.x;
  let height = frame.height + corner.y * by.y;
  if (ratio) {
    width = clamp((width + height * ratio) / 2, least, Math.min(widest, tallest * ratio));
    height = width / ratio;
  } else {
    width = clamp(width, least, widest);
    height = clamp(height, least, tallest);
  }
  const left = corner.x < 0 ? fixedX - width : fixedX;
  const top = corner.y < 0 ? fixedY - height : fixedY;
  return { left, top, width, height };
}
