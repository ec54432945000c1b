from guesswho.text import alphabetical, close_matches, counted, fold, listed


def test_case_separators_and_composition_do_not_matter():
    assert fold(" Big_Mouth ") == fold("big - mouth") == "big mouth"
    assert fold("Zoe\u0308") == fold("ZOË") != fold("Zoe")


def test_accents_are_filed_under_their_letters():
    assert sorted(["Zoë", "fay", "Émile"], key=alphabetical) == ["Émile", "fay", "Zoë"]


def test_near_words_are_slips_or_parts():
    assert close_matches("glases", ["hat", "Glasses"]) == ["Glasses"]
    assert close_matches("ros", ["hat", "rosy_cheeks"]) == ["rosy_cheeks"]
    assert close_matches("zebra", ["hat"]) == []


def test_lists_and_counts_read_as_english():
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("abcdef", "or", most=3) == "a, b or 4 more"
    assert (counted(1, "card"), counted(1200, "card")) == ("1 card", "1,200 cards")
