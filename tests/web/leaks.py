"""Finds others' secrets in what a seat was sent, by the finished record of a game in fog.

It works out what the seat could see from the true boards and the map's borders, and uses none of
the package's views or filters.
"""

from dataclasses import dataclass


@dataclass
class Moment:
    """What one seat could know after some number of moves."""

    turn: int
    board: dict
    """The owner and armies of each territory in sight."""
    hand: list
    sightings: set
    """Each territory, owner and armies that has been in sight so far."""


def moments(game, seat):
    sightings, own = set(), []
    for count in range(len(game.history) + 1):
        then = game.at(count)
        if then.over:
            return
        true = then.position()
        # One who loses a territory knows who took it, though not how many moved in.
        sightings = sightings | {(t, true.owners[t], None) for t in own}
        own = [t for t, owner in enumerate(true.owners) if owner == seat]
        in_sight = {*own, *(near for t in own for near in game.map.borders[t])}
        board = {t: (true.owners[t], true.armies[t]) for t in in_sight}
        sightings = sightings | {(t, *holding) for t, holding in board.items()}
        hand = [(kind, name and game.map.find(name)) for kind, name in true.hands[seat]]
        yield Moment(then.turns, board, hand, sightings)


def parts(data):
    """Every value in some JSON, at any depth."""
    yield data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from parts(part)


def having(key, data):
    return [part for part in parts(data) if isinstance(part, dict) and key in part]


def boards_in_play(replies):
    found = [board for reply in replies for board in having("owners", reply.data())]
    return [board for board in found if not board.get("over")]


def _shown(state):
    pairs = enumerate(zip(state["owners"], state["armies"], strict=True))
    return {t: holding for t, holding in pairs if holding != (None, 0)}


def _leaks_in_state(state, seat, known, names):
    # Until the host's own seat is taken up, their page follows the room as a watcher.
    known = [Moment(state["turn"], {}, [], set()), *known]
    fitting = [m for m in known if m.turn == state["turn"] and m.board == _shown(state)]
    if not fitting:
        yield "a board that the seat never saw"
        return
    cards = [
        (card["kind"], card["territory"]) for card in having("kind", state) if "territory" in card
    ]
    if not any(sorted(cards, key=str) == sorted(m.hand, key=str) for m in fitting):
        yield "cards that the seat did not hold"
    sightings = fitting[-1].sightings
    for t, fogged in state.get("fog", {}).items():
        last = fogged["last_seen"]
        if last and (int(t), last["owner"], last["armies"]) not in sightings:
            yield "a sighting that was never made"
    unseen = set(range(len(names))) - {t for t, *_ in sightings}
    words = " ".join(part for part in parts(state) if isinstance(part, str))
    ends = {way.get(end) for way in having("source", state) for end in ("source", "target")}
    if unseen & ends or any(names[t] in words for t in unseen):
        yield "news of land that was never in sight"
    rivals = [player for at, player in enumerate(state["players"]) if at != seat]
    totals = ("territories", "armies", "income", "reserve")
    if any(rival["alive"] and rival[total] is not None for rival in rivals for total in totals):
        yield "a rival's totals"


def _text_before_the_end(reply):
    """The end lifts the secrets, and a stream goes on through it."""
    ended = [any(state["over"] for state in having("over", data)) for data in reply.data()]
    if True not in ended:
        return reply.text()
    return f"{reply.headers}{reply.data()[: ended.index(True)]}"


def leaks(replies, game, seat, keys):
    """The kinds of secret in a seat's replies. `keys` are those that it must never be sent."""
    found = set()
    if any(key in reply.text() for reply in replies for key in keys):
        found.add("another's key")
    early = "\n".join(map(_text_before_the_end, replies))
    if str(game.seed) in early or game.notes["seal"]["salt"] in early:
        found.add("the seed")
    missions = game.at(0).position().missions
    if any(mission.text in early for at, mission in enumerate(missions) if at != seat):
        found.add("a rival's mission")
    known = list(moments(game, seat))
    for state in boards_in_play(replies):
        found.update(_leaks_in_state(state, seat, known, game.map.territories))
    return found
