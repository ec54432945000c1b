"""The flow of a duel, played through its controller with no terminal."""

import json
from dataclasses import replace

import pytest

from guesswho.api.bots import as_bot
from guesswho.board.load import load_board
from guesswho.board.question import TraitTest
from guesswho.board.vocabulary import VocabularyKind
from guesswho.errors import IllegalMoveError
from guesswho.game.duel_controller import Action, Change, DuelController, Phase
from guesswho.game.history import game_to_resume
from guesswho.game.history.archive import Archive, index_path
from guesswho.game.referee import Referee
from guesswho.game.review import review_game
from guesswho.game.saved_games import load_game
from guesswho.game.state import (
    GameState,
    Hosting,
    MatchRound,
    Player,
    Seat,
    Setup,
    two_people,
    you_against,
)
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.budget import Budget
from guesswho.solver.duel.moves import Guess
from guesswho.teach import commentary, narration
from tests.made_boards import CLASSIC

ARGUMENTS = {
    Action.CHOOSE_CARD: [0],
    Action.PLAY: [Guess(0)],
    Action.ANSWER: [True],
    Action.FLIP: [0],
}


def run_jobs(controller):
    """Do the background work, as a front end would, until none is left that anyone waits for."""
    while jobs := [job for job in controller.jobs if job.has_time_limit]:
        controller.jobs = []
        for job in jobs:
            job.finish(job.compute(Budget(1.5)))


def started(referee, remote_seat=None):
    controller = DuelController(referee, remote_seat)
    controller.start()
    return controller


def new_game(setup):
    return started(Referee(GameState.begin(setup)))


def dealt(setup=None, **terms):
    cards = CLASSIC.character("Bill"), CLASSIC.character("Maria")
    return started(Referee(GameState(setup or Setup(CLASSIC, **terms), MatchRound(), cards)))


def ask(controller, text):
    controller.play(controller.view.move_for(parse_question(CLASSIC, text)))


def answer_truly(controller):
    run_jobs(controller)
    controller.answer(controller.referee.game.answer_to(controller.view.asked))


def prompt(controller):
    return " ".join(narration.prompt(controller, lambda _: True))


def finish_by_hints(controller):
    steps = {
        Phase.ASKING: controller.show_hint,
        Phase.HINTING: controller.play_hint,
        Phase.CONFIRMING: controller.confirm_guess,
        Phase.ANSWERING: lambda: answer_truly(controller),
    }
    for _ in range(60):
        run_jobs(controller)
        if controller.phase is Phase.OVER:
            return
        steps[controller.phase]()
    pytest.fail("the game did not end")


@pytest.mark.parametrize(
    ("rules", "opponent", "vocabulary_kind"),
    [
        (Rules.OFFICIAL, "entropy", VocabularyKind.PAIRS),
        (Rules.CASUAL, "random", VocabularyKind.SINGLE),
        (Rules.RACE, "optimal", VocabularyKind.ANY),
    ],
)
def test_a_whole_game_by_hints_gives_nothing_away(rules, opponent, vocabulary_kind):
    controller = new_game(Setup(CLASSIC, you_against(opponent), rules, vocabulary_kind, seed=3))
    controller.choose_card(CLASSIC.character("Alfred"))
    assert controller.view.card == CLASSIC.character("Alfred")
    finish_by_hints(controller)
    game = controller.referee.game
    assert narration.outcome(game)[0] == ("You win!" if game.winner is Seat.ONE else "You lose!")
    secret = CLASSIC.names[game.cards[Seat.TWO]]
    assert narration.afterword(controller.view, game) == f"The computer's card was {secret}."
    assert load_game(controller.referee.path) == game
    ledger = " ".join(commentary.skill_and_luck_table(review_game(game, Budget(10))))
    assert "Skill: you gave away 0.0" in " ".join(ledger.replace("~", "").split())
    controller.next_game()
    assert controller.phase is Phase.CHOOSING


def test_an_action_that_is_not_allowed_is_refused_and_changes_nothing():
    def check(controller, *allowed):
        assert controller.allowed_actions == set(allowed)
        before = controller.phase, controller.referee.game
        for action in set(Action) - set(allowed):
            with pytest.raises(IllegalMoveError):
                getattr(controller, action.name.lower())(*ARGUMENTS.get(action, []))
        assert (controller.phase, controller.referee.game) == before

    controller = new_game(Setup(CLASSIC, seed=1))
    check(controller, Action.CHOOSE_CARD)
    controller.choose_card(None)
    check(controller, Action.PLAY, Action.SHOW_HINT, Action.UNDO)
    ask(controller, "hat")
    check(controller, Action.UNDO)
    run_jobs(controller)
    check(controller, Action.ANSWER, Action.UNDO)
    answer_truly(controller)
    controller.play(Guess(controller.referee.game.cards[Seat.TWO]))
    check(controller, Action.CONFIRM_GUESS, Action.CANCEL, Action.UNDO)
    controller.confirm_guess()
    check(controller, Action.NEXT_GAME)
    check(new_game(Setup(CLASSIC, two_people("Ann", "Bob"))), Action.LIFT_CURTAIN)


def test_a_wrong_answer_about_your_own_card_is_caught():
    controller = dealt()
    ask(controller, "gender=female")
    run_jobs(controller)
    assert "black hair or a big mouth?" in prompt(controller)
    with pytest.raises(IllegalMoveError, match=r"Look again: for Bill the answer is no\."):
        controller.answer(True)
    controller.answer(False)
    assert narration.candidate_count(controller.view, Seat.TWO) == "12"


def test_an_official_guess_is_confirmed_and_a_wrong_one_loses():
    controller = dealt()
    for take_back in (controller.cancel, controller.undo):
        ask(controller, "Alex")
        assert "Guess Alex? Your chance is 1 in 24" in prompt(controller)
        take_back()
        assert (controller.phase, controller.view.turns) == (Phase.ASKING, ())
    ask(controller, "Tom")
    controller.confirm_guess()
    ending = " ".join(narration.outcome(controller.view.finished))
    assert "You lose! You guessed Tom, and a wrong guess loses" in ending


def test_a_casual_miss_only_removes_the_card_and_a_race_has_no_guess():
    controller = dealt(rules=Rules.CASUAL)
    ask(controller, "Alex")
    assert narration.candidate_count(controller.view, Seat.ONE) == "23"
    with pytest.raises(IllegalMoveError, match="allow no guessing"):
        ask(dealt(rules=Rules.RACE), "Alex")


def test_undo_takes_back_a_move_and_the_reply_to_it():
    controller = dealt()
    with pytest.raises(IllegalMoveError, match="no move of yours"):
        controller.undo()
    ask(controller, "hat")
    answer_truly(controller)
    controller.undo()
    assert controller.face_up == CLASSIC.everyone
    assert not load_game(controller.referee.path).turns


def test_a_bots_move_that_arrives_after_an_undo_is_dropped():
    controller = dealt()
    ask(controller, "hat")
    [job] = controller.jobs
    controller.undo()
    job.finish(job.compute(Budget()))
    assert (controller.phase, controller.view.asked) == (Phase.ASKING, None)


def test_a_hint_cannot_be_played_before_it_is_ready():
    controller = dealt()
    controller.show_hint()
    controller.play_hint()
    assert (prompt(controller), controller.view.turns) == ("Hint Thinking… ", ())
    run_jobs(controller)
    assert "big mouth? Yes leaves 12 cards, and no leaves 12." in prompt(controller)


def test_a_match_alternates_seats_and_keeps_score():
    controller = new_game(Setup(CLASSIC, first_to=2, one_deck=True, seed=5))
    for score in ("1–0", "2–0"):
        controller.choose_card(None)
        run_jobs(controller)
        assert "~" in controller.chance.percent
        assert controller.referee.path.exists() == (score == "2–0")
        assert (controller.phase is Phase.ANSWERING) == (score == "2–0")
        if controller.phase is Phase.ANSWERING:
            answer_truly(controller)
        controller.play(Guess(controller.referee.game.cards[Seat.TWO]))
        controller.confirm_guess()
        assert score in narration.match_score(controller.view)
        headline, _ = narration.outcome(controller.view.finished)
        assert (headline == "You win the match!") == (score == "2–0")
        controller.next_game()


def test_a_game_resumes_where_it_was_left():
    ask(dealt(), "gender=female")
    game, path = game_to_resume()
    controller = started(Referee(game, path))
    assert controller.face_up.bit_count() == 5
    answer_truly(controller)
    assert len(load_game(path).turns) == 2


def test_a_folder_that_cannot_be_written_gives_one_warning_and_play_goes_on(user_folder):
    user_folder.write_text("a file, where the folder should be")
    controller, changes = dealt(), []
    controller.on_change = changes.append
    ask(controller, "hat")
    answer_truly(controller)
    assert changes.count(Change.WARNINGS) == 1
    assert "Not saved" in controller.latest_warnings[0]
    assert len(controller.referee.game.turns) == 2


def test_a_bot_that_fails_is_named_and_the_game_is_kept():
    game = GameState.deal(Setup(CLASSIC, you_against("mine.py")), MatchRound())
    controller = started(Referee(game, bots={Seat.TWO: as_bot(lambda view: "hatt", "mine.py")}))
    ask(controller, "hat")
    run_jobs(controller)
    assert "The bot mine.py cannot play 'hatt'" in prompt(controller)
    assert len(load_game(controller.referee.path).turns) == 1
    controller.undo()
    assert (controller.phase, controller.bot_error) == (Phase.ASKING, None)


def test_two_people_hand_over_behind_a_curtain():
    controller = new_game(Setup(CLASSIC, two_people("Ann", "Bob")))
    for seat, name in zip(Seat, ("Bill", "Maria"), strict=True):
        assert (controller.phase, controller.view.seat) == (Phase.CURTAINED, seat)
        controller.lift_curtain()
        controller.choose_card(CLASSIC.character(name))
    controller.lift_curtain()
    ask(controller, "hat")
    assert (controller.view.seat, controller.allowed_actions) == (Seat.ONE, {Action.END_TURN})
    assert "Yes! Bob is next." in prompt(controller)
    controller.end_turn()
    assert (controller.phase, controller.view.seat) == (Phase.CURTAINED, Seat.TWO)


def test_a_child_flips_the_cards_and_a_wrong_one_stays_up():
    controller = dealt(Setup(CLASSIC).simplified())
    ask(controller, "gender=male")
    assert "Flip down everyone who is a man." in prompt(controller)
    with pytest.raises(IllegalMoveError, match=r"Nearly! Maria (is|does) not "):
        controller.flip(CLASSIC.character("Maria"))
    assert controller.face_up == CLASSIC.everyone
    for _ in range(2):
        controller.flip(CLASSIC.character("Alex"))
        assert (controller.face_up.bit_count(), controller.phase) == (23, Phase.FLIPPING)
    controller.flip_the_rest()
    assert (controller.face_up.bit_count(), controller.phase) == (5, Phase.WAITING)


def test_a_host_can_run_the_guests_controller_without_showing_its_own_secrets():
    players = Player("Ann"), Player("Bob", is_remote=True)
    setup = Setup(CLASSIC, players, seed=7, hosting=Hosting("127.0.0.1", 1, "two words"))
    referee = Referee(GameState.begin(setup))
    host, guest = started(referee), started(referee, Seat.TWO)
    referee.on_change = lambda: (host.refresh(), guest.refresh())
    swapped = Player("Ann", is_remote=True), Player("Bob")
    assert guest.setup == replace(setup, players=swapped, seed=0, hosting=None)

    guest.choose_card(CLASSIC.character("Maria"))
    assert (host.phase, prompt(guest)) == (Phase.CHOOSING, "Ann Choosing a card… ")
    host.choose_card(CLASSIC.character("Bill"))
    ask(host, "hat")
    assert (host.phase, guest.phase, guest.view.finished) == (Phase.WAITING, Phase.ASKING, None)
    ask(guest, "Bill")
    guest.confirm_guess()
    headlines = [narration.outcome(each.view.finished)[0] for each in (host, guest)]
    assert headlines == ["Bob wins!", "You win!"]
    assert guest.view.finished.setup == guest.setup


@pytest.mark.parametrize(
    ("board", "secret", "question", "cards"),
    [
        ("classic", "Maria", "hat", "everyone without a hat"),
        ("classic", "Bill", "hat", "everyone with a hat"),
        ("classic", "Bill", "not hat", "everyone with a hat"),
        ("classic", "Bill", "bald", "everyone who is not bald"),
        ("animals", "Eagle", "wings", "everything without wings"),
    ],
)
def test_a_child_is_told_directly_which_cards_to_flip(board, secret, question, cards):
    board = load_board(board)
    game = GameState(Setup(board).simplified(), MatchRound(), (0, board.character(secret)))
    game = game.after(game.move_for(parse_question(board, question)))
    assert narration.flipping_task(game.setup, game.turns[0]) == f"Flip down {cards}."


def test_easy_asks_a_person_about_one_trait_at_a_time():
    for seed in range(10):
        controller = dealt(players=you_against("random"), seed=seed)
        ask(controller, "hat")
        [job] = controller.jobs
        assert isinstance(job.compute(Budget()).question, TraitTest)


def test_two_people_answer_each_other_and_a_wrong_answer_is_caught():
    controller = dealt(Setup(CLASSIC, two_people("Ann", "Bob"), people_answer=True).simplified())
    controller.lift_curtain()
    ask(controller, "hat")
    assert (controller.phase, controller.view.seat) == (Phase.CURTAINED, Seat.TWO)
    assert narration.handover(controller.view) == "Ann asks: Is your character wearing a hat?"
    controller.lift_curtain()
    with pytest.raises(IllegalMoveError, match="for Maria the answer is yes"):
        controller.answer(False)
    assert not controller.view.turns
    controller.answer(True)
    ask(controller, "Bill")
    controller.lift_curtain()
    assert (controller.view.seat, controller.face_up) == (Seat.ONE, CLASSIC.everyone)
    assert "Yes! Flip down everyone without a hat." in prompt(controller)
    controller.flip_the_rest()
    controller.answer(True)
    assert narration.verdict(controller.view.finished) == "Bob wins! Bob guessed right."
    assert load_game(controller.referee.path).setup.people_answer


def test_only_the_player_who_was_asked_may_answer_and_the_question_gives_no_card_away():
    players = Player("Ann"), Player("Bob", is_remote=True)
    host = dealt(players=players, people_answer=True, one_deck=True)
    ask(host, "hat")
    assert "Waiting for Bob to answer" in prompt(host)
    with pytest.raises(IllegalMoveError, match="no question for you"):
        host.referee.answer(Seat.ONE, True)
    with pytest.raises(IllegalMoveError, match="not your turn"):
        host.referee.play(Seat.ONE, Guess(0))
    guest = started(host.referee, Seat.TWO)
    assert guest.view.asked.yes | guest.view.asked.no == CLASSIC.everyone
    guest.answer(True)
    assert guest.phase is Phase.ASKING


def test_hints_can_be_turned_off_for_a_whole_game():
    controller = dealt(allows_hints=False)
    with pytest.raises(IllegalMoveError):
        controller.show_hint()
    ask(controller, "hat")
    assert not load_game(controller.referee.path).setup.allows_hints


@pytest.mark.parametrize(
    ("looks", "follows", "hinted"), [(True, True, {0}), (True, False, set()), (False, True, set())]
)
def test_a_move_is_marked_if_a_hint_showed_it_however_it_was_entered(looks, follows, hinted):
    controller = dealt()
    run_jobs(controller)
    if looks:
        controller.show_hint()
        controller.cancel()
    ask(controller, str(controller.advice.move.question) if follows else "hat")
    path = controller.referee.path
    assert (load_game(path).hinted, json.loads(path.read_text())["version"]) == (hinted, 1)
    controller.undo()
    assert not controller.referee.game.hinted


def test_only_the_owner_can_read_saved_games(user_folder):
    (user_folder / "games").mkdir(parents=True, mode=0o755)
    controller = dealt()
    ask(controller, "hat")
    controller.referee.path.chmod(0o644)  # An earlier release left it like this.
    answer_truly(controller)
    archive = Archive(print)
    list(archive)
    archive.save_index()
    for path in (controller.referee.path, user_folder / "games", index_path()):
        assert path.stat().st_mode & 0o077 == 0
