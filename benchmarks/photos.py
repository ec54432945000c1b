"""A board of 24 phone photos: from its file to the first frame's cards, in a fresh process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

PHOTOS, SIZE, RUNS = 24, (4032, 3024), 3


def write_board(folder):
    """The photos lie sideways, and have enough detail to weigh what real ones do."""
    from PIL import Image

    def band():
        coarse, fine = (Image.effect_noise((SIZE[0] // n, SIZE[1] // n), 60) for n in (40, 3))
        return Image.blend(coarse.resize(SIZE), fine.resize(SIZE), 0.3)

    exif = Image.Exif()
    exif[0x0112] = 6
    Image.merge("RGB", [band() for _ in "rgb"]).save(folder / "0.jpg", quality=90, exif=exif)
    data = (folder / "0.jpg").read_bytes()
    for at in range(1, PHOTOS):
        (folder / f"{at}.jpg").write_bytes(data)
    rows = (f"Person {at},{at % 7},{at}.jpg\n" for at in range(PHOTOS))
    (folder / "board.csv").write_text("name,age,photo\n" + "".join(rows))
    return len(data)


def open_board(path):
    wall, processor = perf_counter(), process_time()
    from guesswho import load_board
    from guesswho.tui.cards import Deck

    deck = Deck(load_board(path), text_cards=False)
    assert all(deck.picture(card, 16) for card in range(PHOTOS))
    print(f"{perf_counter() - wall:.2f} s, and {process_time() - processor:.2f} s of CPU")


if __name__ == "__main__":
    if sys.argv[1:]:
        open_board(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as name:
            size = write_board(Path(name))
            print(
                f"{PHOTOS} JPEGs of {SIZE[0]} × {SIZE[1]} pixels and {size / 1e6:.1f} MB",
                flush=True,
            )
            for _ in range(RUNS):
                subprocess.run([sys.executable, __file__, Path(name, "board.csv")], check=True)
