import shutil
from pathlib import Path

import pytest

from guesswho.errors import FileError
from guesswho.game.settings import Settings, load_settings, save_settings, settings_path


def test_version_1_opens_whole_and_saves_the_same(user_folder):
    assert load_settings() == Settings()
    user_folder.mkdir()
    shutil.copy(Path(__file__).parent / "fixtures" / "settings-v1.json", settings_path())
    chosen = load_settings()
    assert chosen == Settings("boards/class.csv", "optimal", "race", "single", 3, True, True)
    save_settings(chosen)
    assert load_settings() == chosen


def test_version_2_is_written_only_for_what_is_new(user_folder):
    stored = (Path(__file__).parent / "fixtures" / "settings-v2.json").read_text()
    save_settings(chosen := Settings("animals", "master"))
    assert (settings_path().read_text(), load_settings()) == (stored, chosen)
    save_settings(Settings())
    assert '"version": 1' in settings_path().read_text()


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"version": 3}', '{"version": 1, "rules": "x"}', '{"version": 1, "board": 3}'],
)
def test_a_damaged_or_newer_file_is_never_replaced(user_folder, text):
    user_folder.mkdir()
    settings_path().write_text(text)
    with pytest.raises(FileError, match=r"settings\.json"):
        save_settings(Settings())
    assert settings_path().read_text() == text
