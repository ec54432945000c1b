"""Reads a typed number or sum, and compares it with an exercise's answer and usual mistakes."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from guesswho.errors import GuessWhoError
from guesswho.teach.course.steps import Exercise

MAX_ANSWER_LENGTH = 200
_HOW_TO_TYPE = "Type a number such as 0.74, 19/24 or 74%, or a sum such as 3/8 * log2(8/3)."
_SYMBOLS = str.maketrans(
    {",": ".", "−": "-", "–": "-", "×": "*", "x": "*", "÷": "/", "₂": "2", "^": "**", "²": "**2"}
)
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_UNBRACKETED_FRACTION = re.compile(
    r"(log[2₂]|log10|log|ln)\s+([0-9]+)\s*/\s*([0-9]+)(?![0-9.,])", re.IGNORECASE
)
_FUNCTIONS = {"log2": math.log2, "ln": math.log, "log": math.log10, "log10": math.log10}
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
# An answer may be out by a tenth of its size, but the allowance stays between these two limits.
_MIN_TOLERANCE, _MAX_TOLERANCE = 0.002, 0.008


class Verdict(NamedTuple):
    """Whether an answer is right, and the sentence that tells the student so."""

    is_right: bool
    message: str


def read_number(text: str) -> float:
    """Return the value of a typed decimal, fraction, percentage or sum.

    A comma is a decimal point, and a unit at the end is ignored. Raises `GuessWhoError`, saying
    what to type, if the text has no value.

    >>> [read_number(each) for each in ("0,75", "3/4", "75%", "log2(8) / 4 bits")]
    [0.75, 0.75, 0.75, 0.75]
    """
    if len(text) > MAX_ANSWER_LENGTH:
        raise GuessWhoError(f"That is too long. {_HOW_TO_TYPE}")
    source = re.sub(r"(bits?|nats?|cards?)\.?$", "", text.lower().strip()).translate(_SYMBOLS)
    source = re.sub(rf"\b(log2|log10|log|ln)\s+({_NUMBER})", r"\1(\2)", source)
    source = re.sub(r"(?<=[0-9)])\s*(?=log|ln)", "*", source)  # Formulas omit this sign.
    source = re.sub(rf"({_NUMBER})\s*%", r"(\1/100)", source)
    source = re.sub(r"(?<![\w.])0+(?=[0-9])", "", source)  # Python refuses leading zeros.
    try:
        if not re.fullmatch(r"(?:[-+*/(). 0-9]|log|ln)+", source := source.strip("=≈~ ")):
            raise SyntaxError
        value = _evaluate(ast.parse(source, mode="eval").body)
    except SyntaxError:
        raise GuessWhoError(f"I can't read that. {_HOW_TO_TYPE}") from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise GuessWhoError(
            "That sum has no value. You cannot divide by 0, and only a number above 0 has a "
            "logarithm. Leave out any class that has no items."
        )
    return value


def _evaluate(node: ast.expr) -> float:
    """Return the value of a parsed sum, or raise `SyntaxError` if it is not plain arithmetic."""
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _evaluate(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(ast.Name(name), [argument]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_evaluate(argument))
    raise SyntaxError


def mark_typed(exercise: Exercise, text: str) -> Verdict:
    """Judge a student's typed answer. Raises `GuessWhoError` if it is not a number or a sum.

    A wrong answer such as `log2 3/4` gets advice to add brackets. This mistake is recognised from
    the text, because the number that it gives may resemble another mistake's.
    """
    verdict = mark(exercise, read_number(text))
    if verdict.is_right or not (found := _UNBRACKETED_FRACTION.search(text)):
        return verdict
    name, top, bottom = found.groups()
    return Verdict(
        False,
        f"Not yet. Without brackets, {name} {top}/{bottom} means ({name} {top}) / {bottom}. "
        f"For the logarithm of the whole fraction, type {name}({top}/{bottom}).",
    )


def mark(exercise: Exercise, value: float) -> Verdict:
    """Judge a number as the answer to an exercise, and name the mistake if it is a usual one."""
    answer = exercise.answer
    assert not isinstance(answer, str)
    is_count = isinstance(answer, int)

    def matches(given: float, wanted: float) -> bool:
        return math.isclose(given, wanted) if is_count else _is_near(given, wanted)

    if matches(value, answer):
        return Verdict(True, f"Right: {exercise.answer_text}.")
    if made := [each for each in exercise.mistakes if matches(value, each.value)]:
        advice = min(made, key=lambda each: abs(each.value - value)).advice
    elif matches(-value, answer):
        advice = "Only the sign is wrong. The answer cannot be negative."
    elif not is_count and value > 1 and matches(value / 100, answer):
        advice = "If that is a percentage, type a % sign after it."
    elif not is_count and abs(value - answer) <= 0.05:
        advice = "That is near. Check the sum, and keep three decimal places in every step."
    else:
        advice = exercise.hint
    return Verdict(False, f"Not yet. {advice}")


def _is_near(given: float, wanted: float) -> bool:
    """Return whether a number is within the tolerance, or is right to two decimal places."""
    tolerance = min(max(_MIN_TOLERANCE, abs(wanted) / 10), _MAX_TOLERANCE)
    two_places = (round(wanted, 2), math.trunc(wanted * 100) / 100)  # It may be rounded or cut.
    return abs(given - wanted) <= tolerance or (given != 0 and round(given, 9) in two_places)
