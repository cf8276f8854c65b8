"""Pictures that resemble photographs: things with sharp outlines, shading and grain."""

import random
from collections.abc import Iterator
from pathlib import Path

Field = list[list[float]]


def stretched(values: list[float], count: int, step: float) -> Iterator[float]:
    for index in range(count):
        place, share = divmod(index / step, 1)
        yield values[int(place)] * (1 - share) + values[int(place) + 1] * share


def clouds(chooser: random.Random, width: int, height: int, roughness: float) -> Field:
    """Value noise. Each scale is half the last, and `roughness` times as strong."""
    field = [[0.0] * width for _ in range(height)]
    step, strength = width / 3, 1.0
    while step >= 1:
        across, down = int(width / step) + 2, int(height / step) + 2
        knots = [[chooser.uniform(-strength, strength) for _ in range(down)] for _ in range(across)]
        rows = zip(*(stretched(column, height, step) for column in knots), strict=True)
        field = [
            [a + b for a, b in zip(old, stretched(list(row), width, step), strict=True)]
            for old, row in zip(field, rows, strict=True)
        ]
        step, strength = step / 2, strength * roughness
    return field


def pixel(thing: float, light: float, warmth: float, green: float) -> bytes:
    side = 1 if thing > 0 else -1
    light, warmth = 120 + 25 * side + 55 * light, 18 * side + 25 * warmth + 10
    levels = light + warmth, light + 12 * green, light - warmth
    return bytes(min(max(round(level), 0), 255) for level in levels)


def write_picture(path: Path, width: int, height: int, roughness: float, zoom: int = 1) -> Path:
    """As a PPM, in which each of the pixels is repeated `zoom` times each way."""
    chooser = random.Random(1)
    fields = [clouds(chooser, width, height, roughness) for _ in range(4)]
    with path.open("wb") as file:
        file.write(f"P6\n{width * zoom} {height * zoom}\n255\n".encode())
        for rows in zip(*fields, strict=True):
            file.write(b"".join(pixel(*at) * zoom for at in zip(*rows, strict=True)) * zoom)
    return path
