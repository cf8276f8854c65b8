// PNG files, for a worker. A canvas could write them too, but it rounds half-transparent colours.
import type { omino_drawing_options_in } from "omino-api";
import type { Bytes, Handle } from "../library/c_types";
import type { Scope } from "../library/scope";
import { CHANNELS, readPixels, type Pixels } from "./pixels";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** 8 bits a sample, colour with opacity, and the plain compression, filters and order. */
const RGBA_FORMAT = [8, 6, 0, 0, 0];
const FILTER_UP = 2;

const CRC_OF_BYTE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function checksum(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) crc = (CRC_OF_BYTE[(crc ^ byte) & 255] ?? 0) ^ (crc >>> 8);
  return ~crc;
}

const bigEndian = (word: number): number[] => [24, 16, 8, 0].map((bits) => (word >>> bits) & 255);

function chunk(type: string, content: ArrayLike<number>): Bytes {
  const bytes = new Uint8Array(content.length + 12);
  bytes.set([...bigEndian(content.length), ...new TextEncoder().encode(type)]);
  bytes.set(content, 8);
  bytes.set(bigEndian(checksum(bytes.subarray(4, -4))), bytes.length - 4);
  return bytes;
}

/** Each row as its difference from the one above, which packs better. */
function filtered({ width, height, data }: Pixels): Bytes {
  const stride = width * CHANNELS;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0, to = 0; y < height; y++) {
    rows[to++] = FILTER_UP;
    for (let from = y * stride; from < (y + 1) * stride; from++)
      rows[to++] = (data[from] ?? 0) - (y ? (data[from - stride] ?? 0) : 0);
  }
  return rows;
}

export async function encodePng(pixels: Pixels): Promise<Blob> {
  const packed = new Blob([filtered(pixels)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const chunks = [
    chunk("IHDR", [...bigEndian(pixels.width), ...bigEndian(pixels.height), ...RGBA_FORMAT]),
    chunk("IDAT", new Uint8Array(await new Response(packed).arrayBuffer())),
    chunk("IEND", []),
  ];
  return new Blob([SIGNATURE, ...chunks], { type: "image/png" });
}

/** With the pixels of the command's PNG. It states no resolution, even for a true size. */
export function tilingPng(
  scope: Scope,
  tiling: Handle<"omino_tiling">,
  options: omino_drawing_options_in = {},
): Promise<Blob> {
  return encodePng(readPixels(scope, scope.c.omino_tiling_render_with(tiling, "ppm", options)));
}
