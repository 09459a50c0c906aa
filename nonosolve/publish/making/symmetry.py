"""Whether a picture is symmetric, as far as a grid could show it."""

from PIL import Image, ImageChops, ImageFilter, ImageOps

from nonosolve.publish.making.pixels import above, difference
from nonosolve.publish.mirrors import Mirrors

# In cells. Art that is drawn by hand is never mirrored exactly.
_SLACK = 0.5  # how far an edge may be from its mirror image
_STRAY_AREA = 0.9  # that may differ beyond that


def mirrors_of(picture: Image.Image, cell: int) -> Mirrors:
    """Of a picture in a few flat inks, with `cell` pixels to a cell."""
    reach = ImageFilter.BoxBlur(int(_SLACK * cell))
    strays = [0, 0]
    for _, colour in picture.getcolors() or ():
        flat = Image.new("RGB", picture.size, colour)
        own = ImageChops.invert(above(difference(picture, flat), 0))
        near = above(own.filter(reach), 0)
        for axis, mirrored in enumerate((ImageOps.mirror(near), ImageOps.flip(near))):
            strays[axis] += ImageChops.subtract(own, mirrored).histogram()[255]
    return Mirrors(*(count < _STRAY_AREA * cell**2 for count in strays))
