"""A name is suggested only when it is near."""

import pytest

import warroom
from warroom.reading import suggest

BOARD = warroom.load_map()
LAND = BOARD.territories
PRESETS = ["classic", "elimination", "missions"]


@pytest.mark.parametrize(
    "word", ["Jacuzia", "Cita", "Giappone", "Narnia", "Spain", "Chile", "x", ""]
)
def test_a_far_name_gets_no_suggestion(word):
    assert suggest(word, LAND) == "No name is near it. Check the spelling."


@pytest.mark.parametrize(
    ("word", "known", "said"),
    [
        ("domination", PRESETS, "Choose from: classic, elimination, missions."),
        ("domination", [*PRESETS, "global-domination"], "Did you mean 'global-domination'?"),
        ("Guinea", LAND, "Did you mean 'New Guinea'?"),
        ("Kamch", LAND, "Did you mean 'Kamchatka'?"),
        ("Jakutsk", LAND, "Did you mean 'Yakutsk'?"),
        ("Japan Islands", LAND, "Did you mean 'Japan'?"),
        ("United", LAND, "Did you mean 'Western United States' or 'Eastern United States'?"),
        ("sea", [f"Sea of {n:03}" for n in range(40)], "Give the name in full."),
    ],
)
def test_what_is_offered(word, known, said):
    assert suggest(word, known) == said


def test_every_single_slip_is_helped():
    for name in LAND:
        for at in range(1, len(name)):
            head, letter, tail = name[:at], name[at], name[at + 1 :]
            swapped = head + tail[:1] + letter + tail[1:]
            for slip in (head + tail, f"{head}q{tail}", head + 2 * letter + tail, swapped):
                assert repr(name) in suggest(slip, LAND), slip


def test_the_built_in_boards_know_italian():
    typed = ["Jacuzia", "Cita", "giappone", "Cina", "Perù", "Territori del Nord-Ovest"]
    meant = ["Yakutsk", "Irkutsk", "Japan", "China", "Peru", "Northwest Territory"]
    assert [LAND[BOARD.find(name)] for name in typed] == meant
