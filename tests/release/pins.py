"""Holds a listing of names to its copy in tests/data/release.

With OMINO_REPIN=1 it rewrites the copy instead. After a release, that may only add lines.
"""

import os
from pathlib import Path

PINS = Path(__file__).resolve().parents[1] / "data" / "release"


def assert_pinned(name, lines):
    found = set(lines)
    if os.environ.get("OMINO_REPIN"):
        (PINS / name).write_text("".join(f"{line}\n" for line in sorted(found)))
    pinned = set((PINS / name).read_text().splitlines())
    changes = [f"promised, but gone: {line}" for line in sorted(pinned - found)]
    changes += [f"new: {line}" for line in sorted(found - pinned)]
    assert not changes, "\n".join([f"OMINO_REPIN=1 rewrites {name}", *changes])
