"""Loads picture files as small square images for cards. Only local files are read."""

import stat
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import cast

from PIL import Image, ImageFilter, ImageOps, UnidentifiedImageError

from guesswho.drawing.portraits import Pixels
from guesswho.errors import FileError

MAX_BYTES, MAX_PIXELS = 64_000_000, 70_000_000
# Only these formats are opened, because Pillow runs external programs for some others.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")
# A picture with a shorter side than this is treated as pixel art, and enlarged without smoothing.
_SPRITE_SIDE = 150
_CROP_CENTRE = (0.5, 0.3)  # The crop is above the middle of the picture, where a face usually is.


def open_photos(paths: Sequence[str], side: int) -> list[Image.Image | FileError]:
    """Load picture files in parallel, each as a square image of at most `side` pixels a side.

    A file that cannot be used gives a `FileError` in its place in the list. Nothing is raised.
    """
    with warnings.catch_warnings(), ThreadPoolExecutor(4) as pool:
        # Pillow warns about odd metadata, and about large sizes, which we limit ourselves.
        warnings.simplefilter("ignore")
        return list(pool.map(lambda path: _photo_or_problem(path, side), paths))


def pixels_of(photo: Image.Image, size: int) -> Pixels:
    """Shrink a square photo to `size` rows of `size` colours, for drawing in a terminal.

    The result is sharpened, because so few pixels need more contrast than the photo has.
    """
    small = photo.resize((size, size), Image.Resampling.LANCZOS, reducing_gap=2)
    data = small.filter(ImageFilter.UnsharpMask(1, 60, 0)).tobytes()
    colours = [f"#{data[start : start + 3].hex()}" for start in range(0, len(data), 3)]
    return [colours[start : start + size] for start in range(0, len(colours), size)]


def _photo_or_problem(path: str, side: int) -> Image.Image | FileError:
    """Load a picture file as a square image, or return an error saying why it cannot be used."""
    try:
        _check_file(path)
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return _crop_to_square(image, side)
    except FileError as error:
        return error
    except Image.DecompressionBombError:
        problem = f"it has over {MAX_PIXELS:,} pixels. Save a smaller copy."
    except FileNotFoundError:
        problem = "there is no such file."
    except PermissionError:
        problem = "there is no permission to read it."
    except UnidentifiedImageError:
        problem = "it is damaged, or not a JPEG, PNG, GIF, WebP, BMP or TIFF. Save it as a JPEG."
    except Exception:  # Pillow's decoders raise errors of many kinds.
        problem = "the picture is damaged."
    return FileError(path, problem)


def _check_file(path: str) -> None:
    """Raise `FileError` unless the path is a local, regular file within the size limit."""
    # Windows would fetch such a path from another computer.
    if path.replace("\\", "/").startswith("//"):
        raise FileError(path, "only local files are read.")
    status = Path(path).stat()
    if not stat.S_ISREG(status.st_mode):
        raise FileError(path, "it is not an ordinary file.")
    if status.st_size > MAX_BYTES:
        raise FileError(path, f"it has over {MAX_BYTES:,} bytes. Save a smaller copy.")


def _crop_to_square(image: Image.Image, side: int) -> Image.Image:
    """Return the image upright and on white, cropped to a square of at most `side` pixels.

    The result has none of the file's metadata, such as where the photo was taken.
    """
    image.draft("RGB", (side, side))  # A JPEG can be decoded at a fraction of its size.
    image.load()  # Damaged pixels must raise here, where the error is not suppressed.
    with suppress(Exception):  # Broken EXIF data raises many kinds of error, and spoils no pixel.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    shorter = min(image.size)
    is_sprite = shorter < _SPRITE_SIDE
    side = shorter * (side // shorter) if is_sprite else min(shorter, side)
    method = Image.Resampling.NEAREST if is_sprite else Image.Resampling.HAMMING
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    square = ImageOps.fit(image, (side, side), method, centering=_CROP_CENTRE)
    card = Image.new("RGB", square.size, "white")
    card.paste(square, mask=square if square.mode == "RGBA" else None)
    return card


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale a 16-bit, 32-bit or floating-point greyscale image to the levels 0 to 255.

    `convert` would clip the levels instead. Only a 16-bit file says which level is white. For the
    others, we take the smallest of the usual scales that holds the brightest pixel.
    """
    levels = image.convert("I").convert("F") if image.mode.startswith("I") else image
    brightest = cast("float", levels.getextrema()[1])
    # Filters often leave a few pixels a little brighter than white.
    scales = (65535,) if image.mode.startswith("I;16") else (1, 255, 65535)
    white = next((scale for scale in scales if brightest <= 1.5 * scale), brightest)
    return levels.point(lambda level: level * (255 / white) + 0.5).convert("L")
