"""What making and generating both ask for."""

from nonosolve.errors import OptionError, quoted
from nonosolve.limits import MAX_COLOURS, check_size


def check_settings(width: int, height: int, colors: int) -> None:
    for name, value in (("width", width), ("height", height), ("number of colours", colors)):
        if not isinstance(value, int) or value < 1:
            raise OptionError(f"the {name} must be a whole number from 1, not {quoted(value)}")
    check_size(width, height)
    if colors > MAX_COLOURS:
        raise OptionError(f"{quoted(colors)} colours are past the limit of {MAX_COLOURS}")
