"""Opening an untrusted image within the limit on pixels."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

from nonosolve.errors import FormatError, LimitError, NonogramError
from nonosolve.limits import MAX_IMAGE_PIXELS
from nonosolve.text import one_line

# These run an outside program or have no decoder. IPTC wraps an image of any format.
_REFUSED = {"EPS", "WMF", "BUFR", "GRIB", "HDF5", "MPEG", "IPTC"}
_PAST_LIMIT = f"past the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels"
_WARNING_FILTERS = threading.RLock()


@contextmanager
def third_party(what: str) -> Iterator[None]:
    """Turn whatever a library raises for a damaged file into our error, and keep it quiet."""
    try:
        with _WARNING_FILTERS, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except NonogramError:
        raise
    except Image.DecompressionBombError:
        raise LimitError(f"the image is {_PAST_LIMIT}") from None
    except UnidentifiedImageError:
        raise FormatError("this is not an image, or it is damaged") from None
    except Exception as error:
        raise FormatError(f"the {what} is damaged: {one_line(str(error))[:80]}") from None


def open_header(data: bytes) -> Image.Image:
    """An image whose size is known and allowed, with no pixel decoded yet."""
    with third_party("image"):
        if data.startswith(b"\x89PNG"):
            formats = ["PNG"]  # spares importing every other decoder
        else:
            Image.init()
            formats = [name for name in Image.ID if name not in _REFUSED]
        image = Image.open(io.BytesIO(data), formats=formats)
    if image.width * image.height > MAX_IMAGE_PIXELS:
        raise LimitError(f"an image of {image.width}x{image.height} is {_PAST_LIMIT}")
    return image


def require_one_frame(image: Image.Image) -> None:
    """Another page could hold another grid. A camera's extra frames are of the same scene."""
    with third_party("image"):
        if image.format != "MPO" and getattr(image, "is_animated", False):
            cause = "the picture has several pages or frames; keep one"
            raise FormatError(cause, kind="several_grids")


def open_image(data: bytes) -> Image.Image:
    """A decoded image, in any raster format that Pillow reads without an outside program."""
    image = open_header(data)
    with third_party("image"):
        image.load()
    return image


def in_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip
        image = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    return image.convert("RGBA")
