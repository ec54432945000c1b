import os

import pytest
from PIL import Image

from guesswho.drawing import photos
from guesswho.drawing.photos import open_photos, pixels_of
from guesswho.errors import FileError


def opened(path):
    return open_photos([str(path)], 600)[0]


def red_above_blue(size=(400, 400)):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0], size[1] // 2))
    return image


def is_upright(photo):
    rows = pixels_of(photo, 8)
    top, bottom = (bytes.fromhex(pixel[1:]) for pixel in (rows[0][0], rows[-1][0]))
    return top[0] > 200 > top[2] and bottom[2] > 200 > bottom[0]


@pytest.mark.parametrize("suffix", ["jpg", "png", "gif", "webp", "bmp", "tiff"])
@pytest.mark.parametrize("size", [(400, 300), (20, 30)])
def test_a_picture_becomes_a_square(tmp_path, suffix, size):
    red_above_blue(size).save(path := tmp_path / f"a.{suffix}")
    photo = opened(path)
    assert photo.width == photo.height >= 150
    assert is_upright(photo)


@pytest.mark.parametrize(("orientation", "turn"), [(3, 180), (6, 90), (8, 270)])
def test_a_phone_photo_is_turned_upright_and_loses_its_metadata(tmp_path, orientation, turn):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010E: "taken at home"})
    sideways = red_above_blue((1300, 1700)).rotate(turn, expand=True)
    sideways.save(path := tmp_path / "a.jpg", exif=exif, comment="taken at home")
    photo = opened(path)
    assert is_upright(photo)
    assert (photo.size, photo.info) == ((600, 600), {})


@pytest.mark.parametrize(
    ("mode", "colour", "suffix", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "png", "#ffffff"),
        ("LA", (0, 255), "png", "#000000"),
        ("I;16", 0x8000, "png", "#808080"),
        ("CMYK", (0, 255, 255, 0), "tiff", "#ff0000"),
        ("1", 1, "png", "#ffffff"),
    ],
)
def test_every_mode_keeps_its_colour(tmp_path, mode, colour, suffix, shown):
    Image.new(mode, (1, 9), colour).save(path := tmp_path / f"a.{suffix}")
    assert pixels_of(opened(path), 8)[4][4] == shown


def test_each_bad_file_is_named_with_its_cause(tmp_path):
    red_above_blue().save(whole := tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes(whole.read_bytes()[:1500])
    (tmp_path / "words.jpg").write_text("not a picture")
    red_above_blue((4, 4)).save(tmp_path / "program.jpg", "EPS")
    Image.new("1", (10_000, 10_000)).save(tmp_path / "vast.png")
    with (tmp_path / "heavy.jpg").open("wb") as file:
        file.truncate(photos.MAX_BYTES + 1)
    causes = {
        "gone.jpg": "no such file",
        "cut.jpg": "damaged",
        "words.jpg": "not a JPEG",
        "program.jpg": "not a JPEG",
        "vast.png": "70,000,000 pixels",
        "heavy.jpg": "64,000,000 bytes",
        "": "not an ordinary file",
    }
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.jpg")
        causes["pipe.jpg"] = "not an ordinary file"
    for name, cause in causes.items():
        problem = opened(tmp_path / name)
        assert isinstance(problem, FileError)
        assert cause in problem.problem
        assert name in str(problem)


def test_a_path_in_the_form_of_a_network_share_is_not_opened(tmp_path):
    red_above_blue().save(path := tmp_path / "a.png")
    assert "only local files" in opened(f"/{path.as_posix()}").problem


@pytest.mark.parametrize("suffix", ["png", "webp", "jpg"])
@pytest.mark.parametrize("exif", [b"Exif\0\0not a TIFF header", b"Exif\0\0II*\0"])
def test_broken_exif_data_does_not_spoil_the_picture(tmp_path, suffix, exif):
    red_above_blue().save(path := tmp_path / f"a.{suffix}", exif=exif)
    assert is_upright(opened(path))


@pytest.mark.parametrize(("mode", "grey"), [("F", 0.5), ("F", 128), ("F", 32896), ("I", 128)])
def test_a_deep_greyscale_tiff_is_scaled_to_its_range(tmp_path, mode, grey):
    Image.new(mode, (9, 9), grey).save(path := tmp_path / "a.tiff")
    assert pixels_of(opened(path), 8)[4][4] == "#808080"
