import json
import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guesswho.board.load import load_board
from guesswho.errors import FileError, GuessWhoError
from guesswho.game.folders import games_folder
from guesswho.game.history import game_to_resume, latest_game
from guesswho.game.history.archive import Archive, SummaryReader, index_path
from guesswho.game.state import GameState, Hosting, MatchRound, Player, Seat, Setup, you_against
from guesswho.rules import Rules
from guesswho.solver.duel.moves import Guess, legal_moves

BOARD = load_board()
OPEN = GameState(Setup(BOARD), MatchRound(), (0, 5))
WON, LOST = OPEN.after(Guess(5)), OPEN.after(Guess(4))


def between(one, two, **terms):
    return replace(OPEN, setup=Setup(BOARD, (one, two), **terms))


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("one_deck", [False, True])
def test_skimming_agrees_with_replaying_after_every_move(store, rules, one_deck):
    random, reader = Random(f"{rules} {one_deck}"), SummaryReader(games_folder())
    for round, players in (
        (MatchRound(), you_against("a.py")),
        (MatchRound(2, (1, 0)), [Player("Al")] * 2),
    ):
        game = GameState.deal(
            Setup(BOARD, tuple(players), rules, one_deck=one_deck, first_to=2), round
        )
        while not game.winner:
            game = game.after(random.choice(legal_moves(game.position(game.to_move).mine, rules)))
            outline = reader.summary(store(game).name, 0)
            assert outline.winner == (game.winner and game.winner.value)
            assert outline.ends_match == game.ends_match
            assert outline.roles == [game.setup.role(seat) for seat in Seat]
            assert len(game.turns) - 1 in outline.moves_of(game.turns[-1].seat.value)


def test_resume_takes_the_latest_unfinished_game_of_the_kind_wanted(store):
    with pytest.raises(GuessWhoError, match="no unfinished game"):
        game_to_resume()
    hosted = between(Player("Al"), Player("Bo", is_remote=True), hosting=Hosting("::1", 1, "c"))
    paths = [store(game) for game in (OPEN, OPEN, hosted, WON)]
    assert game_to_resume() == (OPEN, paths[1])
    assert game_to_resume(hosted=True) == game_to_resume(hosted=None) == (hosted, paths[2])


def test_a_match_goes_on_after_its_latest_game_even_past_a_guests_copy(store):
    first = replace(WON, setup=Setup(BOARD, first_to=2))
    store(first)
    store(between(Player("Al", is_remote=True), Player("Bo")).after(Guess(5)))
    assert game_to_resume()[0] == first
    store(LOST)
    with pytest.raises(GuessWhoError):
        game_to_resume()


@pytest.mark.parametrize("find", [latest_game, lambda warn: game_to_resume(warn)[0]])
def test_what_cannot_be_read_is_passed_over_with_a_warning(store, find):
    folder = store(OPEN).parent
    forged = store(OPEN)
    forged.write_text(forged.read_text().replace('"you": "Alex"', '"you": "Nobody"'))
    (folder / "cut\x1b.json").write_text("{")
    (folder / "link.json").symlink_to("nowhere")
    (folder / "folder.json").mkdir()
    os.mkfifo(folder / "pipe.json")
    warnings = []
    assert find(warnings.append) == OPEN
    assert len(warnings) == 5
    assert all(each.isprintable() for each in warnings)
    assert any("link.json: it is a link that leads nowhere" in each for each in warnings)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.sampled_from([None, True, -1, "x", "\x1b", [], [7], [{}], {}, {"you": []}]))
def test_skimming_any_damage_gives_an_outline_or_our_own_error(store, drawn, value):
    race = replace(OPEN, setup=Setup(BOARD, rules=Rules.RACE, one_deck=True))
    path = store(race.after(legal_moves(race.position(Seat.ONE).mine, Rules.RACE)[0]))
    data = json.loads(path.read_bytes())
    part = drawn.draw(st.sampled_from([data, data["moves"][0], data["board"]]))
    part[drawn.draw(st.sampled_from(sorted(part)))] = value
    path.write_text(json.dumps(data))
    with suppress(FileError):
        outline = SummaryReader(path.parent).summary(path.name, 0)
        assert (outline.board + outline.opponent + "".join(outline.roles)).isprintable()


def indexed():
    archive = Archive()
    winners = [outline.winner for outline in archive]
    archive.save_index()
    return winners


def test_the_index_spares_reading_only_what_is_unchanged(store, monkeypatch):
    gone, changed, kept = store(WON), store(WON), store(LOST)
    assert indexed() == [1, 0, 0]
    gone.unlink()
    time = changed.stat().st_mtime
    changed.write_bytes(kept.read_bytes())
    os.utime(changed, (time, time))
    assert indexed() == [1, 1]
    monkeypatch.delattr(SummaryReader, "summary")
    assert indexed() == [1, 1]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:40],
        lambda text: text.replace('"entropy"', '"master"'),
        lambda text: json.dumps(json.loads(text) | {"version": 2}).replace("entropy", "master"),
        lambda text: json.dumps(json.loads(text) | {"games": [7]}),
    ],
)
def test_a_spoilt_index_is_thrown_away(store, spoil):
    store(WON)
    indexed()
    index_path().write_text(spoil(index_path().read_text()))
    assert [outline.opponent for outline in Archive()] == ["entropy"]


def test_an_index_that_cannot_be_written_does_no_harm(store):
    store(WON)
    index_path().mkdir()
    assert indexed() == indexed() == [0]
