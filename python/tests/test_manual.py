import inspect
import re
from pathlib import Path

import pytest

import omino
from omino.envs import KeysEnv, PlacementEnv

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_the_example_runs(number):
    exec(EXAMPLES[number], {})


def test_every_name_is_described():
    public = [getattr(module, name) for module in (omino, omino.fumen) for name in module.__all__]
    results = omino.Tiling, omino.Mosaic, omino.Packing, omino.Check, omino.Generated
    names = [
        *omino.__all__,
        *omino.fumen.__all__,
        *(name for result in results for name in result._names()),
        *omino.Evaluation.__annotations__,
        *(
            name
            for f in filter(inspect.isfunction, public)
            for name in inspect.signature(f).parameters
        ),
    ]
    assert [name for name in names if not re.search(rf"[`.( ]{name}[`(), ]", PAGE)] == []


def test_every_observation_is_described():
    for env in (KeysEnv(rules="guideline"), PlacementEnv(rules="guideline")):
        observation, info = env.reset()
        assert [key for key in observation | info if not re.search(f'[`"]{key}[`"]', PAGE)] == []
