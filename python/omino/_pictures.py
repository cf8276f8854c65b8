"""Pictures from files, from Pillow and from arrays."""

import importlib
import os
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from omino._arguments import FilePath, c_string_or_path, refuse_masked, whole, wrong_type
from omino._native import Handle, call, lib
from omino._notes import NotesAsWarnings


@runtime_checkable
class PillowImage(Protocol):
    """omino does not need Pillow, so it knows its images by their methods."""

    def getbands(self) -> tuple[str, ...]: ...

    def getexif(self) -> Any: ...


Picture = str | FilePath | PillowImage | ArrayLike


def is_pixels(target: Any) -> bool:
    """Is this target a picture in memory, and not a grid of cells?"""
    shape = getattr(target, "shape", ())
    is_image = not isinstance(target, np.ndarray | list) and isinstance(target, PillowImage)
    return is_image or shape[2:] in ((3,), (4,))


def _deep_grey(image: Any, is_from_file: bool) -> NDArray[Any]:
    """Pillow's mode "I" has 32 bits, also for a file of 16. To convert it would clip it to 8."""
    grey = np.asarray(image)
    if grey.size and 0 <= grey.min() <= grey.max() < 2**16 and (is_from_file or grey.max() > 255):
        grey = grey.astype(np.uint16)
    if grey.dtype != np.uint16 or "transparency" not in image.info:
        return grey
    alpha = (grey != image.info["transparency"]) * np.uint16(2**16 - 1)
    return np.dstack([grey, grey, grey, alpha])


def _upright_pixels(image: Any) -> NDArray[Any]:
    """As the file would be read: turned as its camera noted."""
    upright = importlib.import_module("PIL.ImageOps").exif_transpose(image)
    if image.mode.startswith("I"):
        return _deep_grey(upright, is_from_file=image.format in ("PNG", "PPM"))
    return np.asarray(upright.convert("RGBA"))


def _levels(name: str, pixels: NDArray[Any]) -> NDArray[np.uint8]:
    """As matplotlib takes them: floats from 0 to 1, and whole numbers up to 255."""
    if pixels.dtype.kind == "u" and pixels.itemsize == 2:
        return (pixels >> 8).astype(np.uint8)
    is_whole = pixels.dtype.kind in "iu"
    least, most = pixels.min(), pixels.max()
    if not (least >= 0 and most <= (255 if is_whole else 1)):
        raise ValueError(
            f"{name} has values from {least} to {most}; give floats from 0 to 1, or whole numbers "
            "from 0 to 255, as .astype(np.uint8) makes them"
        )
    return (pixels if is_whole else np.rint(pixels * 255.0)).astype(np.uint8, copy=False)


def _pixels(name: str, picture: Any) -> NDArray[np.uint8]:
    """[row, column, channel]"""
    refuse_masked(name, picture)
    try:
        pixels = (
            _upright_pixels(picture) if isinstance(picture, PillowImage) else np.asarray(picture)
        )
    except ValueError as error:  # ragged lists, or an image that is closed
        raise ValueError(f"{name}: {error}") from None
    if not pixels.ndim or pixels.dtype.kind not in "biuf":
        raise wrong_type(name, "a path, a Pillow image or an array of pixels", picture)
    if not pixels.size or not (pixels.ndim == 2 or pixels.shape[2:] in ((3,), (4,))):
        raise ValueError(
            f"{name} must have the shape (height, width, 3 or 4), or be grey, not {pixels.shape}"
        )
    levels = _levels(name, pixels)
    return np.ascontiguousarray(np.dstack([levels] * 3) if levels.ndim == 2 else levels)


def picture_of(name: str, picture: Any) -> Handle:
    handle = Handle(lib.omino_picture_free)
    if isinstance(picture, str | os.PathLike):
        with NotesAsWarnings() as notes:
            call(lib.omino_picture_read, c_string_or_path(name, picture), notes, handle)
    else:
        pixels = _pixels(name, picture)
        height, width, channels = (whole(f"a side of {name}", side) for side in pixels.shape)
        call(lib.omino_picture_new, width, height, channels, pixels.ctypes.data, handle)
    return handle
