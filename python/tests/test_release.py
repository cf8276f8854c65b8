"""The names that a release promises, and the package's copies of the C structs."""

import ctypes
import inspect
import re

import gymnasium
import pytest
from release.pins import PINS, assert_pinned

import omino
import omino.envs
from omino import _structs

STRUCTS = [
    kind
    for kind in vars(_structs).values()
    if inspect.isclass(kind) and issubclass(kind, ctypes.Structure) and kind is not _structs.Sized
]


def parameters(name, function):
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if parameter.kind >= parameter.KEYWORD_ONLY else f"at {place}"
        yield f"{name}({parameter.replace(annotation=parameter.empty)}) {where}"


def members(name, kind):
    """What a class has from the package's private bases counts as its own."""
    own = [kind, *(base for base in kind.__mro__ if base.__module__.startswith("omino._"))]
    bases = [base.__name__ for part in own for base in part.__bases__ if base not in (*own, object)]
    yield f"{name} is {', '.join(bases) or 'object'}"
    for part in own:
        for member in {*vars(part), *inspect.get_annotations(part)}:
            if not member.startswith("_"):
                yield f"{name}.{member}"


def public_names():
    for module in (omino, omino.fumen, omino.tetriling):
        for attribute in module.__all__:
            name, value = f"{module.__name__}.{attribute}", getattr(module, attribute)
            if inspect.isfunction(value):
                yield from parameters(name, value)
            else:
                yield from members(name, value) if inspect.isclass(value) else [name]
    yield from (f"omino.envs.{name}" for name in omino.envs.__all__)
    for name in ("PIECES", "FEATURES"):
        yield f"omino.{name} is {' '.join(getattr(omino, name))}"


def environment(name, **options):
    """Under the guideline rules, which have every field."""
    env = gymnasium.make(name, rules="guideline", **options)
    observation, info = env.reset()
    yield f"{name} has {env.action_space.n} actions"
    yield from (f"{name} observes {key}: {a.dtype}{a.shape}" for key, a in observation.items())
    yield from (f"{name} info {key}" for key in info)
    defaults = vars(env.unwrapped._settings())
    yield from (f"{name} option {option}={value!r}" for option, value in defaults.items())


def test_the_names_are_those_that_are_pinned():
    # The shapes are pinned with 80 spare actions, for the policies that were trained on those.
    environments = [*environment("omino/Placement-v0", tucks=80), *environment("omino/Keys-v0")]
    for rules in omino.RULES:
        actions = gymnasium.make("omino/Placement-v0", rules=rules).action_space.n
        environments.append(f"omino/Placement-v0 has {actions} actions by default under {rules}")
    assert_pinned("python.txt", [*public_names(), *environments])


def test_nothing_else_looks_public():
    assert {name for name in dir(omino) if name[0] != "_"} == {*omino.__all__, "envs"}
    assert omino.LimitError.__module__ == omino.Evaluation.__module__ == "omino"


@pytest.mark.parametrize("struct", STRUCTS)
def test_a_struct_has_the_fields_of_its_header(struct):
    name = "omino" + re.sub("([A-Z])", r"_\1", struct.__name__).lower()
    declared = re.findall(rf"^{name} field .*?(\w+)$", (PINS / "c-api.txt").read_text(), re.M)
    inherited = ["size"] if issubclass(struct, _structs.Sized) else []
    assert [*inherited, *dict(struct._fields_)] == declared
