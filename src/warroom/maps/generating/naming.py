"""Names of places that never were: a stem and an ending."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from warroom.maps.generating.chance import Chance
from warroom.maps.names import name_key

_STEMS = """
    Aber Ael Alder Amar Arden Arl Avel Bal Bel Bern Bor Bran Brel Briar Cael Cal Carn Caver Cel Cor
    Corin Crel Dal Dar Del Dor Drel Dren Eil Elm Ember Eran Esker Ever Faren Farn Fen Fir Frel Gal
    Garn Gil Glen Gor Gwen Hal Haver Hel Hollin Iller Inver Iren Isel Ister Jar Jel Jor Jun Kal Karn
    Kel Kol Kren Lan Larn Lin Lor Lorn Lyr Mel Mir Mirel Mon Myr Nal Nel Nor Noren Nyl Ober Ol Oren
    Osel Otter Pal Pel Prel Quar Quel Quin Ran Ril Ron Rowan Ryn Sal Sar Sel Sil Skar Sol Tal Tamar
    Tarn Tel Thal Thorn Tir Tor Torin Trel Ul Umber Uther Val Var Vel Vin Vor Wel Wester Wil
    Win Wren Wyn Yal Yar Yaren Yel Yor Zal Zan Zel Zir Zor
"""
STEMS = _STEMS.split()
TONGUES = (
    (
        "ford",
        "mere",
        "wick",
        "dale",
        "moor",
        "holt",
        "shaw",
        "combe",
        "stead",
        "by",
        "wold",
        "fell",
    ),
    ("ara", "essa", "ino", "enza", "etto", "ola", "avia", "ento", "ita", "osa", "ato", "ella"),
    ("vik", "holm", "gard", "mark", "stad", "fjord", "heim", "sund", "berg", "skog", "dal", "voll"),
    ("abad", "esh", "azar", "imar", "akand", "ash", "ahir", "uz", "adan", "ezir", "iyah", "oum"),
    ("ovo", "esk", "itsa", "ograd", "avo", "ovia", "insk", "ava", "ovets", "evo", "oslav", "ezh"),
    ("ac", "enne", "oux", "elle", "ise", "agne", "ois", "aine", "eau", "ay", "ance", "aire"),
    ("os", "eia", "ythe", "akis", "ios", "yra", "ene", "antho", "ion", "ymos", "ares", "eon"),
)
"""The territories of a continent take their endings from one of these, so they sound related."""
WIDE_ENDINGS = ("ia", "and", "oria", "asia", "anthia", "una", "adia", "onia", "ea", "ium")
"""For continents, and for the map itself."""


class Namer:
    """Gives no name twice, and no stem twice until all have been used."""

    def __init__(self, seed: int, taken: Iterable[str] = ()) -> None:
        """It also avoids the names in `taken`."""
        self._chance = Chance(seed)
        self._taken = {name_key(name) for name in taken}
        self._tongues = self._chance.shuffled(TONGUES)
        self._stems: Iterator[str] = cycle(self._chance.shuffled(STEMS))

    def territory(self, continent: int = 0) -> str:
        """A name in the tongue of the continent with this number."""
        return self._new(self._tongues[continent % len(TONGUES)])

    def continent(self) -> str:
        return self._new(WIDE_ENDINGS)

    def _new(self, endings: Sequence[str]) -> str:
        for choices in (endings, *self._tongues):
            for _ in STEMS:
                stem = next(self._stems)
                for ending in self._chance.shuffled(choices):
                    if (key := name_key(stem + ending)) not in self._taken:
                        self._taken.add(key)
                        return stem + ending
        raise AssertionError("There are more names than any map has territories and continents.")
