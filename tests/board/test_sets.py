from hypothesis import given
from hypothesis import strategies as st

from guesswho.board.sets import contains, first_member, members, set_of, singleton


@given(st.sets(st.integers(0, 300), min_size=1))
def test_a_set_holds_what_it_was_made_of(places):
    characters = set_of(places)
    assert characters == sum(map(singleton, places))
    assert members(characters) == sorted(places)
    assert first_member(characters) == min(places)
    assert {place for place in range(310) if contains(characters, place)} == places


def test_the_empty_set():
    assert (set_of([]), members(0)) == (0, [])
