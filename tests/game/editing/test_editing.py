"""The board editor's model: starting, changing, advice, and every way of not losing work."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from guesswho.board.export import export_board
from guesswho.board.load import load_board
from guesswho.board.question import TraitTest
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.errors import GuessWhoError
from guesswho.game.assist import Assist
from guesswho.game.editing import changes
from guesswho.game.editing.controller import count_questions, open_for_editing
from guesswho.game.editing.own_box import edit_own_box, moved_to, own_box
from guesswho.game.editing.prompts import TraitPrompt, name_and_wording, short_name
from guesswho.game.editing.sources import with_names
from guesswho.game.editing.storage import ChangedOnDiskError, saved_boards, unsaved_drafts
from guesswho.language.parsing import parse_question
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.budget import UNLIMITED
from guesswho.tables.table import Kind

WILDFLOWERS = Path(__file__).parents[3] / "examples" / "wildflowers.csv"
EVERYTHING = """\
version: 3
name: "Garden #1"
traits:
  flower: {kind: one_of, ask: "Is its flower {}?", also: [bloom], cost: 2}
  hairy: {kind: flag}
  height: {kind: number}
  seen: {kind: date}
  eats: {kind: list}
  common: {kind: prior}
  photo: {kind: picture}
characters:
  Foxglove: {flower: [purple, white], hairy: variable, height: 50-150, seen: 2021-06-14,
             eats: [flies], leaf_min: 1, leaf_max: 4, common: 3, photo: fox.jpg}
  Daisy: {flower: white, hairy: Positive, height: 5, seen: "?", leaf_min: 2, leaf_max: 3, common: 9}
  Poppy: {flower: red, height: "?", eats: [flies, ants], leaf_min: 5, leaf_max: 8, common: 1}
"""


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def meaning_of(board):
    """Leave out how the cells were written, since an edit spells out a blank that means no."""
    return replace(board, traits=tuple(replace(trait, written=None) for trait in board.traits))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "family.yaml"


@pytest.fixture
def editor(path):
    controller = open_for_editing(path)
    controller.add_cards(with_names(controller.board, "Ann, Bob\nCy; Di"))
    return controller


def test_photos_become_cards_and_a_bad_one_does_not_stop_the_rest(path, tmp_path):
    for name in ("aunt_mary.jpg", "McKay.PNG", "bob.jpg", "bob.png"):
        Image.new("RGB", (8, 8)).save(tmp_path / name)
    for name in ("broken.jpg", "notes.txt", "._bob.jpg"):
        written(tmp_path / name, "not a photo")
    editor = open_for_editing(path, photos=tmp_path)
    assert editor.board.names == ("Aunt Mary", "Bob", "Bob 2", "Broken", "McKay")
    assert [bool(each) for each in editor.board.picture.values] == [True, True, True, False, True]
    assert [notice[:19] for notice in editor.notices] == [
        "The photo of Broken",
        "Two cards are calle",
    ]
    editor.save()
    Image.new("RGB", (8, 8)).save(tmp_path / "zoe.jpg")
    assert open_for_editing(path, photos=tmp_path).board.names[5:] == ("Zoe",)


def test_an_empty_folder_is_named_and_an_existing_board_still_opens(editor, path, tmp_path):
    with pytest.raises(GuessWhoError, match="has no photos"):
        open_for_editing(tmp_path / "new.yaml", photos=tmp_path)
    editor.save()
    assert "has no photos" in open_for_editing(path, photos=tmp_path).notices[0]


def test_answering_the_usual_questions_makes_a_board_that_is_ready(editor):
    assert editor.prompt.question(editor.board) == "Who wears glasses?"
    assert count_questions(editor.board, UNLIMITED) == ((1 + 2 + 3 + 3) / 4, 2)
    editor.toggle(0)
    editor.toggle(1)
    assert editor.board.twins == (("Ann", "Bob"), ("Cy", "Di"))
    editor.next_prompt()
    editor.toggle(0)
    editor.toggle(3)
    editor.next_prompt()
    editor.tick_remaining()
    assert editor.board["Bob"] == {"glasses": True, "gender": "male"}
    assert editor.is_ready
    assert count_questions(editor.board, UNLIMITED) == (2, 2)


def test_answering_a_question_does_not_reorder_the_list(editor):
    prompts = editor.prompts
    editor.prompt = prompts[-1]
    editor.toggle(0)
    assert editor.prompts == prompts


def test_own_traits_of_each_kind(editor):
    editor.add_question("Who plays football?", true_of=1)
    editor.add_question("wears glasses", true_of=1)
    editor.add_category("food", "pizza, curry")
    editor.next_prompt()
    editor.toggle(1)
    editor.add_number("age")
    editor.apply(changes.with_typed_value(editor.board, "age", 1, "7"))
    assert editor.board["Bob"] == {
        "plays football": True,
        "glasses": True,
        "food": "curry",
        "age": 7,
    }
    assert TraitPrompt("food", Kind.CATEGORY, "pizza") in editor.prompts
    with pytest.raises(GuessWhoError, match="Type a number"):
        changes.with_typed_value(editor.board, "age", 0, "old")
    with pytest.raises(GuessWhoError, match="already in use"):
        editor.add_number("Food")
    with pytest.raises(GuessWhoError, match="already in use"):
        changes.with_card_renamed(editor.board, 0, " BOB ")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Who has a dog?", ("has a dog", None)),
        ("likes cheese?", ("likes cheese", None)),
        ("is she a teacher", ("is a teacher", "Is she a teacher?")),
        ("Do they have a cat?", ("has a cat", "Do they have a cat?")),
        ("Tiene barba?", ("Tiene barba", "Tiene barba?")),
    ],
)
def test_a_question_in_the_users_own_words(typed, expected):
    assert name_and_wording(typed) == expected


@pytest.mark.parametrize("source", ["classic", "2018", "animals", WILDFLOWERS, EVERYTHING])
def test_a_board_is_the_same_after_saving_and_after_adding_and_removing_a_card(source, tmp_path):
    if source is EVERYTHING:
        source = written(tmp_path / "garden.yaml", EVERYTHING)
    original = load_board(source)
    editor = open_for_editing(tmp_path / "copy.yaml", str(source))
    editor.save()
    assert load_board(tmp_path / "copy.yaml") == original
    restored = changes.without_card(with_names(original, "New").board, len(original))
    assert meaning_of(restored) == meaning_of(original)


def test_changing_one_cell_keeps_the_others_and_updates_a_derived_range(path):
    board = open_for_editing(written(path, EVERYTHING)).board
    changed = changes.with_typed_value(board, "flower", 2, "pink or red")
    flower = changed.trait_named["flower"]
    assert flower.possible == {0: ("purple", "white"), 2: ("pink", "red")}
    assert (flower.ask, flower.cost) == ("Is its flower {}?", 2)
    longer = changes.with_typed_value(board, "leaf_max", 0, "6")
    assert longer.trait_named["leaf"].possible[0] == ((1, 6),)


TEXTS = st.sampled_from(
    ["", "?", "no", "Yes", "3", "4-6", "a or b", "[/]", "x; y", "n/a", "null", "2020-01-02", "# a"]
)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 99), TEXTS), max_size=12))
def test_any_edited_board_can_be_saved_and_recovered(tmp_path_factory, steps):
    path = written(tmp_path_factory.mktemp("edits") / "garden.yaml", EVERYTHING)
    board = load_board(path)
    for action, number, text in steps:
        card = number % len(board)
        trait = board.columns[number % len(board.columns)].name if board.columns else None
        try:
            if action == 0:
                board = with_names(board, text).board
            elif action == 1:
                board = changes.without_card(board, card)
            elif action == 2 or not trait:
                board = changes.with_trait(board, text, list(Kind)[number % len(Kind)])
            elif action == 3:
                board = changes.without_trait(board, trait)
            elif action == 4:
                board = changes.with_trait_renamed(board, trait, text)
            else:
                board = changes.with_typed_value(board, trait, card, text)
        except GuessWhoError:
            continue
    assert board_from_data(json.loads(json.dumps(board_to_data(board))), path) == board
    export_board(board, path)
    assert load_board(path) == board


def test_undo_takes_back_each_change_in_turn(editor):
    start = editor.board
    editor.toggle(0)
    editor.rename_trait("glasses", "specs")
    editor.apply(changes.without_card(editor.board, 0))
    editor.apply(changes.without_trait(editor.board, "specs"))
    assert [edit.description for edit in iter(editor.undo, None)] == [
        "removing “specs”",
        "removing Ann",
        "renaming “glasses” to “specs”",
        "“glasses: yes” for Ann",
    ]
    assert editor.board == start


def test_undo_returns_to_the_prompt_and_card_concerned(editor):
    editor.prompt = red = TraitPrompt("hair", Kind.CATEGORY, "red")
    editor.toggle(2)
    editor.prompt = editor.prompts[0]
    assert editor.undo() == ("“hair: red” for Cy", "hair", "red", 2)
    assert editor.prompt == red


def test_a_number_named_by_a_question_is_understood_in_the_game(editor):
    editor.add_number("How old are they?")
    editor.apply(changes.with_typed_value(editor.board, "age", 3, "40 years"))
    assert parse_question(editor.board, "are they older than 30?") == TraitTest("age", ">", 30)
    assert editor.missing_numbers == {"age": [0, 1, 2]}
    assert editor.cards_to_type(2) == [2, 0, 1]
    for typed, advice in [
        ("6 months", "type 0.5"),
        ("3 weeks", "without “weeks”"),
        ("1-2m", "without “m”"),
    ]:
        with pytest.raises(GuessWhoError, match=advice):
            changes.with_typed_value(editor.board, "age", 0, typed)


def test_a_name_is_taken_from_a_question_or_else_asked_for():
    assert short_name("how tall is she") == "height"
    assert short_name("How many pets do they have?") == "pets"
    assert short_name("What's their favourite pudding?") == "favourite pudding"
    assert short_name("Shoe size?") == "Shoe size"
    for typed in ("How long is their hair?", "Where do they live", "How many cakes do they eat?"):
        with pytest.raises(GuessWhoError, match="short name"):
            short_name(typed)


@pytest.mark.parametrize(
    "typed", ["Who can ride a bike?", "Who rides a horse?", "Who went to France?", "Who was late?"]
)
def test_a_who_question_is_asked_as_it_was_typed_even_after_reopening(editor, path, typed):
    editor.add_question(typed, true_of=0)
    editor.save()
    reopened = open_for_editing(path)
    assert reopened.prompt.question(reopened.board) == typed


def test_renaming_a_trait_keeps_its_wording_and_tells_of_a_lost_range(path):
    editor = open_for_editing(written(path, EVERYTHING))
    editor.rename_trait("flower", "petal")
    assert editor.board.trait_named["petal"].ask == "Is its petal {}?"
    assert editor.notices[-1] == "The game will ask: Is its petal …?"
    editor.rename_trait("hairy", "Is it furry?")
    assert editor.board.trait_named["is furry"].ask == "Is it furry?"
    editor.rename_trait("leaf_min", "least")
    assert "The range “leaf”" in editor.notices[-1]


def test_a_half_finished_board_reopens_and_is_listed(editor, path):
    editor.save()
    assert open_for_editing(path).board == editor.board
    assert saved_boards() == [path]


def test_unsaved_work_is_recovered_until_it_is_saved_or_discarded(editor, path):
    editor.toggle(0)
    assert json.loads(editor.file.recovery_path.read_text())["version"] == 1
    recovered = open_for_editing(path)
    assert recovered.board == editor.board
    assert recovered.has_unsaved_changes
    recovered.save()
    assert not unsaved_drafts()
    recovered.toggle(1)
    recovered.discard_changes()
    assert open_for_editing(path).board == editor.board


def test_a_recovery_file_that_is_too_new_is_reported_and_kept(editor, path):
    editor.toggle(0)
    text = editor.file.recovery_path.read_text().replace('"version": 1', '"version": 9', 1)
    written(editor.file.recovery_path, text)
    assert "version 9" in open_for_editing(path).notices[0]
    assert editor.file.recovery_path.with_suffix(".unread").read_text() == text


@pytest.mark.parametrize(
    ("name", "text", "copy"),
    [
        ("a.csv", "name,hat\nAnn,yes\nBob,no\n", "a.yaml"),
        ("a.yaml", "characters:\n  Ann: {hat: yes}  # at last\n  Bob: {hat: no}\n", "a-2.yaml"),
        ("a.yaml", "author: me\ncharacters:\n  Ann: {hat: yes}\n  Bob: {hat: no}\n", "a-2.yaml"),
    ],
)
def test_a_file_that_would_lose_something_gets_a_copy_beside_it(tmp_path, name, text, copy):
    editor = open_for_editing(written(tmp_path / name, text))
    editor.toggle(1)
    assert f"Saved a copy as {tmp_path / copy}. {name} is unchanged" in editor.save()
    assert editor.save() == f"Saved as {tmp_path / copy}."
    assert (tmp_path / name).read_text() == text
    assert load_board(tmp_path / copy)["Bob"] == {"hat": True}


def test_a_hash_sign_inside_text_is_no_comment(path):
    assert open_for_editing(written(path, EVERYTHING)).save() == f"Saved as {path}."


def test_a_file_that_changed_on_disk_is_replaced_only_on_request(editor, path):
    editor.save()
    editor.toggle(0)
    export_board(theirs := replace(editor.saved, name="Theirs"), path)
    for controller in (editor, open_for_editing(path)):  # The second has recovered the draft.
        with pytest.raises(ChangedOnDiskError):
            controller.save()
    assert load_board(path) == theirs
    editor.save(replace_changed=True)
    assert load_board(path) == editor.board


def test_the_command_refuses_what_it_cannot_edit(run, tmp_path, path):
    rows = "".join(f"card{number},{number % 7}\n" for number in range(changes.MAX_CARDS + 1))
    large = written(tmp_path / "large.csv", "name,size\n" + rows)
    assert "Use a spreadsheet" in run("edit", large).stderr
    assert "exists already" in run("edit", written(path, EVERYTHING), "--from", "classic").stderr
    assert "end its name in .yaml" in run("edit", tmp_path / "new.csv").stderr


def test_a_corrected_box_is_used_from_then_on_and_keeps_the_answers_that_fit():
    classic = load_board()
    editor = edit_own_box(classic)
    assert own_box(classic) is classic
    editor.apply(changes.without_trait(changes.without_card(editor.board, 0), "hat"))
    editor.save()
    assert (box := own_box(classic)) == editor.board
    game = Assist(classic, mine=1).add_or_replace(Entry(TraitTest("bald"), Reply.YES))
    assert (moved_to(game, box).mine, moved_to(game, box).entries) == (0, game.entries)
    assert not moved_to(game.add_or_replace(Entry(TraitTest("hat"), Reply.NO)), box).entries
