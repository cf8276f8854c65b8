"""The C library's structs, as ctypes lays them out."""

import ctypes
from ctypes import (
    POINTER,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Sized(ctypes.Structure):
    """A struct of include/omino. It starts with its own size, so the library may outgrow it."""

    _fields_ = _fields(size=c_uint32)

    def __init__(self, **values: object) -> None:
        super().__init__(ctypes.sizeof(self), **values)


class Run(Sized):
    _fields_ = _fields(
        threads=c_uint32,
        seed=c_uint64,
        work=c_uint64,
        seconds=c_double,
        progress=c_void_p,
        context=c_void_p,
    )


class GridOptions(Sized):
    _fields_ = _fields(
        invert=c_bool,
        threshold=c_int32,
        width=c_int32,
        height=c_int32,
        colors=c_char_p,
        notes=c_void_p,
        leave=c_char_p,
        flags=c_uint64,
    )


class PiecesOptions(Sized):
    _fields_ = _fields(flip=c_bool, rotate=c_bool, forbid=c_char_p, notes=c_void_p)


class TileOptions(Sized):
    _fields_ = _fields(
        method=c_int, overhang=c_bool, exact=c_bool, pieces=c_void_p, start=c_void_p, flags=c_uint64
    )


class CountOptions(Sized):
    _fields_ = _fields(
        unique=c_bool, pieces=c_void_p, memory=c_uint64, start=c_void_p, flags=c_uint64
    )


class PackOptions(Sized):
    _fields_ = _fields(best=c_bool, pieces=c_void_p, start=c_void_p)


class CheckOptions(Sized):
    _fields_ = _fields(overhang=c_bool, pieces=c_void_p, start=c_void_p, flags=c_uint64)


class GenOptions(Sized):
    _fields_ = _fields(density=c_double, pieces=c_void_p, fell_short=c_void_p)


class DrawingOptions(Sized):
    _fields_ = _fields(style=c_int, labels=c_bool, cell=c_char_p)


class MosaicOptions(Sized):
    _fields_ = _fields(
        poster=c_bool,
        dither=c_bool,
        width=c_int32,
        height=c_int32,
        max_colors=c_int32,
        contrast=c_double,
        colors=c_char_p,
        stock=c_char_p,
        pieces=c_char_p,
        pieces_options=POINTER(PiecesOptions),
        notes=c_void_p,
    )


class ClearOptions(Sized):
    _fields_ = _fields(
        lines=c_uint32,
        page=c_uint32,
        list=c_uint32,
        failed=c_uint32,
        preview=c_int32,
        no_hold=c_bool,
        hard_drop=c_bool,
        minimal=c_bool,
        table=c_bool,
        queue=c_char_p,
        hold=c_char_p,
        save=c_char_p,
        rules=c_char_p,
        kicks=c_char_p,
        notes=c_void_p,
    )


class CoverOptions(Sized):
    _fields_ = _fields(
        failed=c_uint32,
        no_hold=c_bool,
        hard_drop=c_bool,
        mirror=c_bool,
        queue=c_char_p,
        hold=c_char_p,
        rules=c_char_p,
        kicks=c_char_p,
        notes=c_void_p,
    )


class CoverageSummary(ctypes.Structure):
    _fields_ = _fields(
        total=c_uint64,
        solved=c_uint64,
        solved_all=c_uint64,
        listed=c_uint64,
        minimal=c_uint64,
        minimal_proved=c_bool,
        complete=c_bool,
    )


class FumenPage(Sized):
    _fields_ = _fields(
        piece=c_char,
        turns=c_int32,
        x=c_int32,
        y=c_int32,
        lock=c_bool,
        rise=c_bool,
        mirror=c_bool,
        rows=c_char_p,
        garbage=c_char_p,
        comment=c_char_p,
    )


class TowerOptions(Sized):
    _fields_ = _fields(
        width=c_uint32,
        spawn_x=c_uint32,
        spawn_gap=c_uint32,
        memory=c_uint64,
        pieces=c_char_p,
        notes=c_void_p,
        pieces_path=c_char_p,
    )


class GameOptions(Sized):
    _fields_ = _fields(
        width=c_uint32,
        height=c_uint32,
        preview=c_int32,
        rules=c_char_p,
        board=c_char_p,
        queue=c_char_p,
        seed=c_uint64,
        number=c_uint64,
        hold=c_char_p,
        garbage=c_double,
        notes=c_void_p,
        kicks=c_char_p,
        randomizer=c_char_p,
        deal=c_char_p,
    )


class CompareOptions(Sized):
    _fields_ = _fields(
        games=c_uint32, max_pieces=c_uint64, names=POINTER(c_char_p), queue_file=c_char_p
    )


class SuggestOptions(Sized):
    _fields_ = _fields(
        page=c_uint32,
        list=c_uint32,
        combo=c_uint32,
        chain=c_uint32,
        nodes=c_uint32,
        fumen=c_bool,
        think=c_double,
        name=c_char_p,
    )


class TuneOptions(Sized):
    _fields_ = _fields(
        generations=c_uint32,
        search=c_uint32,
        nodes=c_uint32,
        population=c_uint32,
        games=c_uint32,
        rows=c_uint32,
        no_garbage=c_bool,
        max_pieces=c_uint64,
        step=c_double,
        objective=c_char_p,
        features=c_char_p,
        checkpoint=c_char_p,
        start=c_void_p,
        on_generation=c_void_p,
        context=c_void_p,
    )


class Afterstates(ctypes.Structure):
    _fields_ = _fields(
        count=c_size_t,
        width=c_int32,
        height=c_int32,
        preview=c_int32,
        scores=c_void_p,
        boards=c_void_p,
        features=c_void_p,
        previews=c_void_p,
        game=c_void_p,
        piece=c_void_p,
        hold=c_void_p,
        lines=c_void_p,
        attack=c_void_p,
        combo=c_void_p,
        back_to_back=c_void_p,
    )


class Notes(ctypes.Structure):
    _fields_ = _fields(take=c_void_p, context=c_void_p)


class Spelling(ctypes.Structure):
    _fields_ = _fields(before=c_char_p, after=c_char_p, notes=Notes)


class EnvOptions(Sized):
    _fields_ = _fields(
        count=c_uint32,
        tucks=c_int32,
        gravity=c_uint32,
        by_keys=c_bool,
        afterstates=c_bool,
        restarts=c_bool,
        reward=c_char_p,
        max_steps=c_uint64,
        flags=c_uint64,
    )


class EpisodeOptions(Sized):
    _fields_ = _fields(board=c_char_p, queue=c_char_p, hold=c_char_p, notes=c_void_p)


class EnvState(ctypes.Structure):
    _fields_ = _fields(action_count=c_int32, actions_in_use=c_int32, keys=POINTER(c_char_p))


class Array(ctypes.Structure):
    _fields_ = _fields(
        name=c_char_p,
        group=c_char_p,
        type=c_char_p,
        data=c_void_p,
        shape=POINTER(c_size_t),
        rank=c_int32,
        low=c_int32,
        high=c_int32,
        is_sparse=c_bool,
    )


class Buffer(ctypes.Structure):
    _fields_ = _fields(data=c_void_p, size=c_size_t)
