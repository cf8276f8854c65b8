"""Writes and reads small PNG files without libpng."""

import struct
import zlib

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


# Where each pass of Adam7 starts, and its steps: x, y, dx, dy.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]


def png(rows, color_type=RGB, depth=8, chunks=b"", last_chunks=b"", interlaced=False):
    """`rows` hold a tuple of samples for each pixel. The chunks go before and after the pixels."""
    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    data = b""
    for row in filter(None, (row[x::dx] for x, y, dx, dy in passes for row in rows[y::dy])):
        bits = "".join(f"{sample:0{depth}b}" for pixel in row for sample in pixel)
        bits += "0" * (-len(bits) % 8)
        data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color_type, 0, 0, interlaced)
    body = chunk(b"IHDR", header) + chunks + chunk(b"IDAT", zlib.compress(data)) + last_chunks
    return b"\x89PNG\r\n\x1a\n" + body + chunk(b"IEND", b"")


def exif(orientation, order=">", code="H"):
    """With the width before it. `code` is struct's, for a SHORT, a LONG or a FLOAT."""
    width = struct.pack(order + "HHII", 0x100, 4, 1, 3)
    entry = struct.pack(
        order + "HHI" + code, 0x112, {"H": 3, "I": 4, "f": 11}[code], 1, orientation
    )
    start = (b"MM" if order == ">" else b"II") + struct.pack(order + "HIH", 42, 8, 2)
    return start + width + entry.ljust(16, b"\0")


def with_exif(jpeg, data):
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(data) + 8) + b"Exif\0\0" + data + jpeg[2:]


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
