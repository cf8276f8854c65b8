// Picture files to pixels, for a worker. The browser stands in for libpng and libjpeg.
import { OMINO_BAD_INPUT, OMINO_UNSUPPORTED } from "omino-api";
import { LibraryError, outOfMemory } from "../library/failure";
import type { Scope } from "../library/scope";
import { CHANNELS, readPixels, type Pixels } from "./pixels";

/** A phone has no canvas as large as its photographs, so they are read in squares. */
const SQUARE = 2048;

/** As the command takes it: turned as its EXIF data says, and without gamma or colour profiles. */
const AS_STORED: ImageBitmapOptions = {
  imageOrientation: "from-image",
  colorSpaceConversion: "none",
};

function pixelsOfBitmap(bitmap: ImageBitmap): Pixels {
  const { width, height } = bitmap;
  const data = new Uint8Array(width * height * CHANNELS);
  const canvas = new OffscreenCanvas(Math.min(width, SQUARE), Math.min(height, SQUARE));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw outOfMemory();
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < height; top += SQUARE)
    for (let left = 0; left < width; left += SQUARE) {
      const columns = Math.min(SQUARE, width - left);
      const rows = Math.min(SQUARE, height - top);
      context.drawImage(bitmap, -left, -top);
      const square = context.getImageData(0, 0, columns, rows).data;
      for (let y = 0, stride = columns * CHANNELS; y < rows; y++)
        data.set(
          square.subarray(y * stride, (y + 1) * stride),
          ((top + y) * width + left) * CHANNELS,
        );
    }
  return { width, height, data };
}

/** Undefined if the browser sees no picture in the file: then its bytes are for the library.
 *
 * A canvas rounds the colours of half-transparent pixels, and a browser knows more formats than the
 * command. So for the very same result, offer the command `encodePng` of these pixels. */
export async function browserPixels({ c }: Scope, file: Blob): Promise<Pixels | undefined> {
  const bitmap = await createImageBitmap(file, AS_STORED).catch(() => undefined);
  if (!bitmap) return undefined;
  try {
    // A grid has the same limits as a picture, and refuses a size before the pixels take room.
    c.omino_grid_free(c.omino_grid_new(bitmap.width, bitmap.height, null));
    return pixelsOfBitmap(bitmap);
  } finally {
    bitmap.close();
  }
}

/** Runs a reader of the library on a file that the browser refused. If that is a PNG or a JPEG,
 * the library would ask for a package to be installed. */
export function blamingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LibraryError) || error.status !== OMINO_UNSUPPORTED) throw error;
    throw new LibraryError(
      OMINO_BAD_INPUT,
      "this picture is damaged, cut short, or too large for the browser",
    );
  }
}

/** Of any picture that the browser or the library can read. */
export async function decodePicture(scope: Scope, file: Blob): Promise<Pixels> {
  const pixels = await browserPixels(scope, file);
  if (pixels) return pixels;
  const content = new Uint8Array(await file.arrayBuffer());
  return blamingDamage(() => readPixels(scope, content));
}
