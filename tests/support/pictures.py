"""Writes and reads small PNG files without libpng."""

import struct
import zlib

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, color_type=RGB, depth=8, chunks=b""):
    """`rows` hold a tuple of samples for each pixel."""
    data = b""
    for row in rows:
        bits = "".join(f"{sample:0{depth}b}" for pixel in row for sample in pixel)
        bits += "0" * (-len(bits) % 8)
        data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color_type, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunks + chunk(b"IDAT", zlib.compress(data))
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


def paint(drawing, pixels):
    """Rows of pixels from a drawing such as "ab/ba", given the pixel for each character."""
    return [[pixels[character] for character in row] for row in drawing.split("/")]


def read_png(content):
    """Rows of "#rrggbb", from RGB without filters, as omino draws it."""
    width, height = struct.unpack(">II", content[16:24])
    packed, at = b"", 8
    while at < len(content):
        length, kind = struct.unpack(">I4s", content[at : at + 8])
        packed += content[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    data, stride = zlib.decompress(packed), 1 + 3 * width
    assert set(data[::stride]) == {0}
    return [
        ["#" + data[at : at + 3].hex() for at in range(y * stride + 1, (y + 1) * stride, 3)]
        for y in range(height)
    ]
