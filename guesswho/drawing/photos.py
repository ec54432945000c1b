"""A picture file -> a small square for a card. Only local files are read."""

import stat
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageFilter, ImageOps, UnidentifiedImageError

from guesswho.drawing.portraits import Pixels
from guesswho.errors import FileError

MOST_BYTES, MOST_PIXELS = 64_000_000, 70_000_000
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF")  # Pillow runs other programs for some
_SPRITE = 150  # a picture with fewer pixels a side is enlarged with its edges kept hard
_CENTRE = (0.5, 0.3)  # of the square that is kept: a face is usually above the middle


def open_photos(paths: Sequence[str], side: int) -> list[Image.Image | FileError]:
    """For each file, a square of at most `side` pixels, or what is wrong with it."""
    with warnings.catch_warnings(), ThreadPoolExecutor(4) as pool:
        warnings.simplefilter("ignore")  # of odd metadata, and of sizes that we refuse anyway
        return list(pool.map(lambda path: _photo_or_problem(path, side), paths))


def pixels_of(photo: Image.Image, size: int) -> Pixels:
    """So few pixels need more contrast than the photo has."""
    small = photo.resize((size, size), Image.Resampling.LANCZOS, reducing_gap=2)
    data = small.filter(ImageFilter.UnsharpMask(1, 60, 0)).tobytes()
    colours = [f"#{data[at : at + 3].hex()}" for at in range(0, len(data), 3)]
    return [colours[at : at + size] for at in range(0, len(colours), size)]


def _photo_or_problem(path: str, side: int) -> Image.Image | FileError:
    try:
        _check(path)
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return _squared(image, side)
    except FileError as error:
        return error
    except Image.DecompressionBombError:
        problem = f"it has over {MOST_PIXELS:,} pixels. Save a smaller copy."
    except FileNotFoundError:
        problem = "there is no such file."
    except PermissionError:
        problem = "there is no permission to read it."
    except UnidentifiedImageError:
        problem = "it is damaged, or not a JPEG, PNG, GIF, WebP, BMP or TIFF. Save it as a JPEG."
    except Exception:  # Pillow's decoders raise errors of many kinds
        problem = "the picture is damaged."
    return FileError(path, problem)


def _check(path: str) -> None:
    if path.replace("\\", "/").startswith("//"):  # Windows would ask another computer for it
        raise FileError(path, "only local files are read.")
    found = Path(path).stat()
    if not stat.S_ISREG(found.st_mode):
        raise FileError(path, "it is not an ordinary file.")
    if found.st_size > MOST_BYTES:
        raise FileError(path, f"it has over {MOST_BYTES:,} bytes. Save a smaller copy.")


def _squared(image: Image.Image, side: int) -> Image.Image:
    """Upright, on white, and with none of the file's metadata, such as where it was taken."""
    image.draft("RGB", (side, side))  # a JPEG can be decoded at a fraction of its size
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = image.convert("I").point(lambda level: level / 256)
    shorter = min(image.size)
    is_sprite = shorter < _SPRITE
    side = shorter * (side // shorter) if is_sprite else min(shorter, side)
    method = Image.Resampling.NEAREST if is_sprite else Image.Resampling.HAMMING
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    square = ImageOps.fit(image, (side, side), method, centering=_CENTRE)
    card = Image.new("RGB", square.size, "white")
    card.paste(square, mask=square if square.mode == "RGBA" else None)
    return card
