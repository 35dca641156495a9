"""Shows an error from the user's own code on, without our frames."""

import traceback
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def without_our_frames(error: BaseException) -> BaseException:
    """The error, whose traceback now starts in the user's own code."""
    trace = error.__traceback__
    while trace and trace.tb_next and _is_ours(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    return error.with_traceback(trace)


def describe_error(error: BaseException) -> str:
    """The error and its place in the user's own file, as a traceback may not leave a worker."""
    text = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not _is_ours(frame.filename)]
    if not outside:
        return text
    own_file = outside[0].filename
    lines = [frame.lineno for frame in outside if frame.filename == own_file]
    return f"{text} ({Path(own_file).name}, line {lines[-1]})"


def _is_ours(file: str) -> bool:
    return Path(file).is_relative_to(_PACKAGE)
