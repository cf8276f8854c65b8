// A picture that is decoded once, and then cropped for each mosaic. For a worker.
import { outOfMemory } from "../../library/failure";
import type { Scope } from "../../library/scope";
import { decodePicture } from "../../pictures/decode";
import { CHANNELS, type Pixels } from "../../pictures/pixels";
import { croppedPart } from "./frame";

const LONGEST_PREVIEW_SIDE = 900;

export interface Photo {
  width: number;
  height: number;
  /** Its pixels. A blob passes between the page and its workers without being copied. */
  data: Blob;
}

function previewOf({ width, height, data }: Pixels): Promise<ImageBitmap> {
  const scale = Math.min(LONGEST_PREVIEW_SIDE / Math.max(width, height), 1);
  return createImageBitmap(new ImageData(new Uint8ClampedArray(data.buffer), width, height), {
    resizeWidth: Math.ceil(width * scale),
    resizeHeight: Math.ceil(height * scale),
    resizeQuality: "medium",
  });
}

export async function openPhoto(
  scope: Scope,
  file: File,
): Promise<{ photo: Photo; preview: ImageBitmap }> {
  const pixels = await decodePicture(scope, file);
  const { width, height, data } = pixels;
  return { photo: { width, height, data: new Blob([data]) }, preview: await previewOf(pixels) };
}

export async function cropped(photo: Photo, crop: string): Promise<Pixels> {
  const { left, top, width, height } = croppedPart(crop, photo);
  const stride = photo.width * CHANNELS;
  const rows = await photo.data
    .slice(top * stride, (top + height) * stride)
    .arrayBuffer()
    .catch(() => Promise.reject(outOfMemory()));
  const data = new Uint8Array(rows);
  for (let y = 0; y < height && width < photo.width; y++) {
    const start = y * stride + left * CHANNELS;
    data.copyWithin(y * width * CHANNELS, start, start + width * CHANNELS);
  }
  return { width, height, data: data.subarray(0, width * height * CHANNELS) };
}
