#!/usr/bin/env python3
"""A bot for the Tetris Bot Protocol, to start from: omino match 'python3 examples/bot.py'

It drops each piece straight down where the stack stays low, flat and whole. It never holds.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

Cells = set[tuple[int, int]]  # x from the left, and y from the floor
Message = dict[str, Any]

WIDTH, SPAWN_ROW = 10, 19
ORIENTATIONS = ("north", "east", "south", "west")
SHAPES = {  # facing north, around the centre that a move names
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}


def cells_of(location: Message) -> Cells:
    shape = SHAPES[location["type"]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        shape = [(y, -x) for x, y in shape]
    return {(location["x"] + x, location["y"] + y) for x, y in shape}


def fits(board: Cells, location: Message) -> bool:
    return all(0 <= x < WIDTH and y >= 0 and (x, y) not in board for x, y in cells_of(location))


def drops(board: Cells, piece: str) -> Iterator[Message]:
    for orientation in ORIENTATIONS:
        for x in range(WIDTH):
            location: Message = {"type": piece, "orientation": orientation, "x": x, "y": SPAWN_ROW}
            if fits(board, location):
                while fits(board, lower := location | {"y": location["y"] - 1}):
                    location = lower
                yield location


def locked(board: Cells, location: Message) -> Cells:
    """The board with the piece on it, and without its full rows."""
    board = board | cells_of(location)
    full = {y for _, y in cells_of(location) if all((x, y) in board for x in range(WIDTH))}
    return {(x, y - sum(row < y for row in full)) for x, y in board if y not in full}


def cost(board: Cells) -> int:
    heights = [0] * WIDTH
    for x, y in board:
        heights[x] = max(heights[x], y + 1)
    holes = sum(heights) - len(board)
    bumps = sum(abs(heights[x] - heights[x + 1]) for x in range(WIDTH - 1))
    return 3 * sum(heights) + 5 * holes + bumps


def send(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)  # or it would wait in a buffer


def main() -> None:
    board: Cells = set()
    queue: list[str] = []
    send("info", name="example", version="1", author="you", features=[])
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "rules":
            send("ready")
        elif message["type"] == "start":  # of a game, or after garbage
            queue, rows = message["queue"], message["board"]
            board = {(x, y) for y, row in enumerate(rows) for x in range(WIDTH) if row[x]}
        elif message["type"] == "suggest":
            ranked = sorted(drops(board, queue[0]), key=lambda at: cost(locked(board, at)))
            send("suggestion", moves=[{"location": at, "spin": "none"} for at in ranked[:5]])
        elif message["type"] == "play":
            board = locked(board, message["move"]["location"])
            queue.pop(0)
        elif message["type"] == "new_piece":
            queue.append(message["piece"])
        elif message["type"] == "quit":
            return


if __name__ == "__main__":
    main()
