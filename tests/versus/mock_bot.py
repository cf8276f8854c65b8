"""A bot that drops each piece flat in the middle, with the one vice that its argument names."""

import json
import os
import signal
import sys
import time

VICE = sys.argv[1]


def send(kind, **fields):
    if VICE == "odd-strings":
        fields["note"] = "\0 \ud83d"
    print(json.dumps({"type": kind, **fields}), flush=True)


def move(piece, y, x=4, spin="none", orientation="north"):
    return {"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def columns(piece):
    """The lowest and the highest cell in each column, from the centre."""
    tops = {"I": "0000", "J": "100", "L": "001", "O": " 11", "S": "011", "T": "010", "Z": "110"}
    return {
        3 + i: (int((piece, i) in (("S", 2), ("Z", 0))), int(top))
        for i, top in enumerate(tops[piece])
        if top != " "
    }


def misbehave():
    if VICE == "crash":
        print("something broke", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    if VICE == "exit":
        sys.exit(7)
    if VICE == "close":
        os.close(1)
    if VICE == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        child = os.fork()
        if child:
            with open("pids", "a") as file:
                print(os.getpid(), child, file=file)
    if VICE in ("close", "hang"):
        time.sleep(600)
    while VICE.startswith("flood"):
        text = b"x" * 4096 if VICE == "flood-line" else b'{"type": "chatter"}\n' * 200
        os.write(2 if VICE == "flood-stderr" else 1, text)
    if VICE == "slow":
        time.sleep(0.03)
    if VICE == "noisy":
        os.write(1, b'debug \xff\x1b[2J\n\n[1]\n{"type": "news"}\n{"type": "ready"}\n')


def suggestion(piece, y, other, asked):
    honest = move(piece, y)
    cheats = [move(piece, y + 1), move(other, y), move(piece, y, x=1e30), move(piece, y, 4, "full")]
    return {
        "cheat": [*cheats, move(piece, y, orientation="up"), 5, honest],
        "only-cheat": cheats,
        "boastful": [move(piece, y, spin="full")],
        "spinless": [{"location": honest["location"]}],
        "resign": [],
        "shy": [honest] if asked % 2 else [],
        "malformed": "none",
    }.get(VICE, [honest])


def main():
    if VICE == "mute":
        time.sleep(600)
    if VICE == "repr":
        print({"type": "info"}, flush=True)
        time.sleep(600)
    send("info", name="mock " + " ".join(sys.argv[1:]), version="1", author="", features=[])
    queue, heights, asked = [], [], 0
    for line in sys.stdin:
        message = json.loads(line)
        kind = message["type"]
        if kind == "rules":
            send("error", reason="unsupported_rules") if VICE == "picky" else send("ready")
        elif kind == "start":
            queue, rows = message["queue"], list(enumerate(message["board"], 1))
            heights = [max((y for y, row in rows if row[x]), default=0) for x in range(10)]
        elif kind == "new_piece":
            queue.append(message["piece"])
        elif kind == "play":
            for x, (_, top) in columns(queue.pop(0)).items():
                heights[x] = message["move"]["location"]["y"] + top + 1
        elif kind == "suggest":
            misbehave()
            y = max(heights[x] - bottom for x, (bottom, _) in columns(queue[0]).items())
            other = next(piece for piece in "IJL" if piece not in queue[:2])
            send("suggestion", moves=suggestion(queue[0], y, other, asked))
            asked += 1
        elif kind == "quit":
            return


main()
