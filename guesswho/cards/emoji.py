"""Chooses an emoji for each card on a board of animals, from the animals' names.

An animal with no emoji of its own gets a sign for its group, such as paw prints or a feather. It
never gets the emoji of a different animal, which would mislead a child who cannot read yet.
"""

from guesswho.board.board import Board
from guesswho.text import fold

_PAW_PRINTS, _FEATHER, _WAVE = "🐾", "🪶", "🌊"
_UNLISTED = "❔"  # This is for an animal that the table lacks, such as one that a player added.

_TABLE = f"""
    🐜 ant | 🦡 badger | 🦇 bat | 🐻 bear | 🦫 beaver | 🐝 bee | 🐋 blue whale, whale | 🦋 butterfly
    🐪 camel | 🐈 cat | 🐔 chicken, hen | 🐵 chimpanzee | 🐠 clownfish | 🐍 cobra, snake | 🐄 cow
    🦀 crab | 🐊 crocodile | 🐦‍⬛ crow | 🦌 deer, reindeer | 🐕 dog | 🐬 dolphin
    🫏 donkey | 🦆 duck
    🦅 eagle | 🪱 earthworm, worm | 🐘 elephant | 🦩 flamingo | 🪰 fly | 🦊 fox | 🐸 frog
    🦒 giraffe | 🐐 goat | 🦍 gorilla | 🦗 grasshopper, cricket | 🐹 hamster | 🦔 hedgehog
    🦛 hippo | 🐎 horse | 🪼 jellyfish | 🦘 kangaroo | 🐨 koala | 🐞 ladybird, ladybug | 🐆 leopard
    🦁 lion | 🦎 lizard, chameleon | 🦙 llama | 🦞 lobster | 🐒 monkey | 🦟 mosquito | 🐁 mouse
    🐙 octopus | 🦧 orangutan | 🦦 otter | 🦉 owl | 🐼 panda | 🦜 parrot | 🦚 peacock | 🐧 penguin
    🐖 pig | 🐦 pigeon | 🐻‍❄️ polar bear | 🐇 rabbit | 🦝 raccoon | 🦏 rhino | 🐟 salmon, goldfish
    🦂 scorpion | 🐢 sea turtle, tortoise, turtle | 🦭 seal | 🦈 shark | 🐑 sheep | 🦥 sloth
    🐌 snail | 🕷️ spider | 🐿️ squirrel | 🦢 swan | 🐅 tiger | 🦃 turkey | 🐺 wolf | 🦓 zebra
    🦄 unicorn | 🐉 dragon | 🦕 dinosaur | 🐀 rat | 🦨 skunk | 🦑 squid | 🐛 caterpillar | 🦬 bison
    {_PAW_PRINTS} anteater, cheetah, hyena, lemur, meerkat, mole, platypus, porcupine
    {_FEATHER} hummingbird, ostrich, seagull, toucan
    {_WAVE} orca, seahorse, starfish, walrus
    🌿 dragonfly
"""
# These emoji are made of several code points. Terminals disagree about the width of such a
# sequence, which would push the neighbouring cards out of line.
_TERMINAL_SUBSTITUTES = {"🐦‍⬛": _FEATHER, "🐻‍❄️": _PAW_PRINTS, "🕷️": "🕷", "🐿️": "🐿"}


def animal_emoji(board: Board) -> list[str]:
    """Return an emoji for each character, or an empty list if the board is not about animals.

    A board is about animals if more than half of its names are animals with a known emoji. So
    Turkey gets no emoji on a board of countries.
    """
    entries = (entry.split(maxsplit=1) for entry in _TABLE.strip().replace("\n", "|").split("|"))
    by_name = {name.strip(): emoji for emoji, names in entries for name in names.split(",")}
    emoji = [by_name.get(fold(name), _UNLISTED) for name in board.names]
    return emoji if 2 * emoji.count(_UNLISTED) < len(emoji) else []


def for_terminal(emoji: str) -> str:
    """Return an emoji, or a substitute for it, that every terminal gives the same width."""
    return _TERMINAL_SUBSTITUTES.get(emoji, emoji)
