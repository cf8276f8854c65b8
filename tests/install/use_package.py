"""Uses the installed package: a `full` build with the extra gym, or a `bare` one."""

import importlib.metadata
import sys
from pathlib import Path

import numpy as np

import omino

DATA = Path(__file__).parents[1] / "data" / "format"


def assert_needs(package, function, *arguments):
    try:
        function(*arguments)
    except omino.MissingLibraryError as error:
        assert f"install {package}" in str(error), error
    else:
        raise AssertionError(f"{package} was not asked for")


assert Path(omino.__file__).is_relative_to(sys.prefix)
assert Path(omino.__file__).with_name("py.typed").exists()
assert omino.__version__ == importlib.metadata.version("omino")

tiling = omino.tile(np.ones((6, 10)), pieces="pentominoes:1")
assert (tiling.pieces, tiling.errors) == (12, 0)
assert omino.check("10x6", tiling, "pentominoes:1").valid
assert omino.count("4x4") == 117
assert omino.tower(">>><<><>><<<>><>>><<<>>><<<><<<>><>><<>>", 10**12) == 1514285714288

if sys.argv[1] == "full":
    import gymnasium

    tiling.save("tiling.png")
    assert omino.tile(DATA / "corner.jpg").target_cells > 0
    env = gymnasium.make("omino/Placement-v0")
    assert env.reset(seed=1)[0]["action_mask"].any()
else:
    assert "gymnasium" not in sys.modules
    Path("weights.json").write_text('{"weights": {"holes": -1}}')
    assert_needs("libpng-dev", tiling.save, "tiling.png")
    assert_needs("libpng-dev", omino.tile, DATA / "flag.png")
    assert_needs("libjpeg-dev", omino.tile, DATA / "corner.jpg")
    assert_needs("libjansson-dev", omino.evaluate, "weights.json")
    assert tiling._repr_mimebundle_()["image/svg+xml"].rstrip().endswith("</svg>")
