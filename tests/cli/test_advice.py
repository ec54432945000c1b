from guesswho.board.vocabulary import VocabularyKind
from guesswho.game.assist import Assist
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.answer_log import Entry, Reply
from guesswho.solver.budget import Budget
from guesswho.solver.duel.advice import Adviser
from guesswho.solver.duel.position import position_from
from tests.made_boards import CLASSIC


def test_assist_reads_an_opponent_as_suggest_does(run_json):
    flags = ["--vocabulary", "single", "--yes", "eyes=blue", "--they-know", "big_mouth"]
    chance = run_json("suggest", *flags, "--opponent-left", 10)["win_chance"]["exact"]
    assist = Assist(CLASSIC, VocabularyKind.SINGLE).add_or_replace(
        Entry(parse_question(CLASSIC, "eyes=blue"), Reply.YES)
    )
    assist = assist.add_or_replace(
        Entry(parse_question(CLASSIC, "big_mouth"), Reply.YES, theirs=True)
    ).with_opponent_count(10)
    position = position_from(assist.belief, assist.opponent, Rules.OFFICIAL)
    assert str(Adviser().advice(position, Budget()).chance.value) == chance


def test_with_no_time_for_a_strategy_it_still_names_a_question(run_json, monkeypatch):
    monkeypatch.setattr("guesswho.solver.budget.GRACE", 0)
    result = run_json("suggest", "--strategy", "optimal", "--seconds", 0)
    assert (result["expected_questions"], result["proven"]) == (None, False)
    assert result["best"] == run_json("suggest")["best"]
