// A picture as plain data, and its way into the library and out of it.
import type { Bytes, Handle } from "../library/c_types";
import type { Scope } from "../library/scope";

export const CHANNELS = 4;

export interface Pixels {
  width: number;
  height: number;
  /** Row by row: red, green, blue and opacity. */
  data: Bytes;
}

export function newPicture({ c }: Scope, { width, height, data }: Pixels): Handle<"omino_picture"> {
  return c.omino_picture_new(width, height, CHANNELS, data);
}

/** As the library reads a file. In a page it knows only PNM. */
export function readPixels(scope: Scope, content: Uint8Array): Pixels {
  const { c } = scope;
  const picture = c.omino_picture_read(scope.file("picture", content));
  const width = c.omino_picture_width(picture);
  const height = c.omino_picture_height(picture);
  const data = new Uint8Array(width * height * CHANNELS);
  c.omino_picture_pixels(picture, data);
  c.omino_picture_free(picture);
  return { width, height, data };
}
