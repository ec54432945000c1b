"""The questions that the editor asks about the whole board, such as "Who wears glasses?"."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from guesswho.board.board import Board, Trait
from guesswho.board.question import TraitTest
from guesswho.board.sets import CharacterSet, set_of
from guesswho.errors import GuessWhoError
from guesswho.language.phrasing import phrase_heading, phrase_question
from guesswho.tables.table import Kind
from guesswho.text import fold

_MAX_LABELS = 12  # A trait with more values than this is typed in, card by card.
_VERB_PHRASE = re.compile("(is|was|has|can|likes|lives|loves|plays|speaks|wears|works) ")
# This wording suits any answer to "Who ...?", even one that the game cannot turn into a question.
_SOMEONE_WHO = "Is your character someone who {}?"
_SUBJECT = r"(?:(?:your|the|this|each) (?:character|person|card)|he|she|it|they|you)"
_OWNER = r"(?:(?:your|the|this|each) (?:character|person|card)['’]s|his|her|its|their|your|the)"
# The quantity that each word asks about in a question such as "How old are they?".
_QUANTITIES = {
    "old": "age", "tall": "height", "high": "height", "heavy": "weight", "long": "length",
    "big": "size", "fast": "speed",
}  # fmt: skip
_HOW = re.compile(rf"(?i)how ({'|'.join(_QUANTITIES)})(?: (?:is|are) {_SUBJECT})?")
# Each of these matches a question that holds the name of a trait.
_NAMING_QUESTIONS = (
    re.compile(rf"(?i)how many (.+?)(?: (?:do|does|has|have) {_SUBJECT} (?:have|got|own))?"),
    re.compile(rf"(?i)what(?: is| are|['’]s) {_OWNER} (.+)"),
    re.compile(rf"(?i)(?:what|which) (\w+) (?:is|are) {_SUBJECT}"),
)
_QUESTION_WORD = re.compile(r"(?i)\b(how|what|which|where|when|who|whose|do|does|is|are|they)\b")
# Matches a whole question, such as "Does your character play football?" or "Is she tall?".
_SENTENCE = re.compile(
    r"(?i)(?P<verb>does|do|is|are|has|have|can) "
    rf"{_SUBJECT} (?P<rest>.+)"
)


class TraitPrompt(NamedTuple):
    """One thing that the editor asks about every card: a trait, or one value of a trait."""

    trait: str
    kind: Kind
    label: str | None = None

    @property
    def is_typed(self) -> bool:
        """Whether each card needs a typed value, such as a number, instead of just a click."""
        return self.kind is not Kind.FLAG and self.label is None

    @property
    def title(self) -> str:
        """The prompt in a few words, for a list: "glasses" or "hair: red"."""
        heading = phrase_heading(self.trait)
        return f"{heading}: {self.label}" if self.label else heading

    def cards(self, board: Board) -> CharacterSet:
        """Return the cards that the editor shows as ticked when it asks, say, "Who has red hair?".

        They are the cards for which the answer can be yes. If the question needs a typed value,
        such as an age, they are the cards that already have one.
        """
        if not (trait := board.trait_named.get(self.trait)):
            return 0
        if self.label:
            return set_of(trait.holders.get(trait.label_by_key.get(fold(self.label), ""), ()))
        if self.kind is Kind.FLAG:
            return set_of([who for who, value in enumerate(trait.values) if value])
        return set_of([who for who, cell in enumerate(trait.cells) if cell not in (None, ())])

    def question(self, board: Board) -> str:
        """Return the prompt as a full question."""
        if self in USUAL_PROMPTS:
            return USUAL_PROMPTS[self]
        if self.is_typed:
            return f"What is each card's {self.title}?"
        if self.label:
            return f"Whose {phrase_heading(self.trait)} is {self.label}?"
        sentence = phrase_question(board, TraitTest(self.trait))
        # The game drops the s of a verb, as when "rides a horse" gives "Does ... ride a horse?".
        is_verb = re.match(r"\w+s ", self.title) and self.title.lower() not in sentence.lower()
        if is_verb or _VERB_PHRASE.match(self.title) or sentence == _SOMEONE_WHO.format(self.trait):
            return f"Who {self.title}?"
        return sentence


def _flags(**questions: str) -> dict[TraitPrompt, str]:
    return {TraitPrompt(name, Kind.FLAG): question for name, question in questions.items()}


def _category(name: str, question: str, *labels: str) -> dict[TraitPrompt, str]:
    return {TraitPrompt(name, Kind.CATEGORY, label): question.format(label) for label in labels}


# The usual traits of people, with their questions. Those that tell most people apart come first.
USUAL_PROMPTS = {
    **_flags(glasses="Who wears glasses?"),
    **_category("gender", "Who is a woman or a girl?", "female"),
    **_category("gender", "Who is a man or a boy?", "male"),
    **_category("hair", "Who has {} hair?", "black", "brown", "blond", "red", "grey", "white"),
    **_flags(
        long_hair="Who has long hair?",
        curly_hair="Who has curly hair?",
        child="Who is a child?",
        beard="Who has a beard?",
        moustache="Who has a moustache?",
        bald="Who is bald?",
        hat="Who is wearing a hat?",
        earrings="Who wears earrings?",
        freckles="Who has freckles?",
    ),
    **_category("eyes", "Who has {} eyes?", "brown", "blue", "green"),
}
# A usual trait is not offered if the board has it under one of these other names.
_OTHER_NAMES = {
    "gender": ("sex", "male", "female"),
    "hair": ("hair colour", "hair color"),
    "eyes": ("eye colour", "eye color"),
    "moustache": ("mustache",),
}


def prompts_for(board: Board, offered: Mapping[str, Sequence[str]]) -> list[TraitPrompt]:
    """Return the questions that the editor asks about a board, such as "Who wears glasses?".

    Those for the board's own traits come first, and then those for common traits that it lacks.
    `offered` maps a trait's name to values to ask about even if no card has them.
    """
    own = [p for trait in board.columns for p in _prompts_of(trait, offered.get(trait.name, ()))]
    taken = set(map(fold, board.trait_named))
    return own + [
        prompt
        for prompt in USUAL_PROMPTS
        if taken.isdisjoint([fold(prompt.trait), *_OTHER_NAMES.get(prompt.trait, ())])
    ]


def _prompts_of(trait: Trait, offered: Sequence[str]) -> list[TraitPrompt]:
    """Return the editor's questions about a trait: one for each value, such as each hair colour.

    A yes/no trait, a number, or a trait with no values or very many gets a single question.
    """
    if trait.kind in (Kind.FLAG, Kind.NUMBER) or len(trait.holders) > _MAX_LABELS:
        return [TraitPrompt(trait.name, trait.kind)]
    usual = [str(each.label) for each in USUAL_PROMPTS if each[:2] == (trait.name, trait.kind)]
    labels: dict[str, str] = {}
    for label in (*usual, *offered, *sorted(trait.holders)):
        labels.setdefault(fold(label), label)
    prompts = [TraitPrompt(trait.name, trait.kind, label) for label in labels.values()]
    return prompts or [TraitPrompt(trait.name, trait.kind)]


def short_name(typed: str) -> str:
    """Return the name of a number or a category, which a person may have typed as a question.

    "How old are they?" gives "age", and "What is their favourite food?" gives "favourite food".
    A question that holds no clear name is refused, because the game builds sentences from the name.
    """
    name = words = " ".join(typed.split()).rstrip("? ")
    if match := _HOW.fullmatch(words):
        return _QUANTITIES[match[1].lower()]
    for pattern in _NAMING_QUESTIONS:
        if match := pattern.fullmatch(words):
            name = match[1]
    if _QUESTION_WORD.match(words) and _QUESTION_WORD.search(name):
        raise GuessWhoError("Type a short name instead of a question, such as: age, or home town")
    return name


def name_and_wording(typed: str) -> tuple[str, str | None]:
    """Turn a typed yes/no question into a trait's name, and the sentence that the game should ask.

    The sentence is None if the game can build it from the name: "Who plays football?" and "plays
    football" both give ("plays football", None). Any other whole question gives a sentence too.
    """
    text = " ".join(typed.split())
    words = text.rstrip("? ")
    sentence = f"{words[:1].upper()}{words[1:]}?"
    if words.lower().startswith("who "):
        name = words[len("who ") :]
        is_easy_to_phrase = re.match(r"(?i)(can|\w+s)\b", name)
        return name, None if is_easy_to_phrase else _SOMEONE_WHO.format(name)
    if match := _SENTENCE.fullmatch(words):
        verb = {"is": "is ", "are": "is ", "can": "can "}.get(match["verb"].lower(), "")
        return verb + re.sub("^have ", "has ", match["rest"]), sentence
    is_verb_phrase = re.match(r"(?i)(is|has|can|\w+s)\b", words)
    is_sentence = text.endswith("?") and " " in words and not is_verb_phrase
    return words, sentence if is_sentence else None
