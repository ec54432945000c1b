"""Recursion that no depth can overflow.

A function here is written as usual, except that it calls itself with `yield`:

    def size(node):
        total = 1
        for child in node.children:
            total += yield size(child)
        return total

`run(size(root))` then keeps the calls on a list, which has no limit as Python's stack has.
"""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

Result = TypeVar("Result")
Recursive: TypeAlias = Generator[Any, Any, Result]


def run(call: Recursive[Result]) -> Result:
    calls = [call]
    returned: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(returned))
            returned = None
        except StopIteration as finished:
            calls.pop()
            returned = finished.value
    result: Result = returned
    return result
