"""English for Guess Who: turns what people type into questions, and questions into sentences.

The package offers two operations, and other packages import only their modules. (`guesswho.cards`
also uses `lexicon` and `meanings`, to decide what to draw.) The examples use the classic board.

Text to question is in `parsing`. It tries the formal grammar of `guesswho.board.grammar` first,
and otherwise gives the text to `sentence_parser`, which takes these steps:

    typed                   Is it a man with no hat or glases?
    tokens, spelling        is it a man with no hat or glasses ?
    coordination (split)    is it a man | with no hat | or glasses ?
    phrase_parser           gender=male | hat | glasses
    coordination (scope)    gender=male and not hat and not glasses

For each phrase, `phrase_parser` consults the board's own words (`phrasebook`), then `comparisons`
for numbers and names, then the lexicon, and last `paraphrases`. If nothing fits, `suggestions`
offers the nearest questions.

Question to text is in `phrasing`. It words each test with `clauses`, and joins the results:

    question                hat or glasses
    clauses                 Is | your character | wearing | a hat
                            Is | your character | wearing | glasses
    phrasing                Is your character wearing a hat or glasses?

Both directions use `lexicon`, a dictionary of words about people's looks, and `meanings`, which
maps a board's traits onto it. Everything is done by rules, and there is no language model.
"""
