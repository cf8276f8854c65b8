"""What omino raises, beside `ValueError` for bad input and `MemoryError`, and its warning."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from omino._tiling import Tiling


class FileError(OSError, ValueError):
    """A file could not be read or written."""


class MissingLibraryError(ValueError):
    """A format needs a library that was not found when omino was built. The message names it."""


class NoAnswerError(Exception):
    """The input was good, but there is no answer to give."""

    tiling: "Tiling | None" = None
    """From `tile(exact=True)`: the best tiling that was found."""


class ImpossibleError(NoAnswerError):
    """The answer is no, and that is proved."""


class LimitError(NoAnswerError):
    """A limit on time, work or memory ended the call without an answer."""


class InputWarning(UserWarning):
    """A reader skipped a line, such as a title, or settled what could mean two things."""
