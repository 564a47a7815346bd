"""A position as a picture. It shows none of the guesses that stand in for what the fog hides."""

from collections.abc import Sequence

from warroom.game.arrows import Overlay
from warroom.game.positions.bare import BarePosition
from warroom.game.positions.telling import win_told
from warroom.maps.plotting import palette, signs
from warroom.maps.plotting.board import Land, board_marks
from warroom.maps.plotting.captions import Key, captioned
from warroom.maps.plotting.ground import ground_of
from warroom.show.picture.marks import Group, Mark, Picture, Text
from warroom.show.words import armies, counted

_DYE = 0.56
_UNKNOWN = "?"
_FOG_NOTE = "A question mark is fog. A hollow counter is a last sighting, with its turn beside it."


def _count(number: int | None) -> str:
    """Short enough for a counter."""
    if number is None:
        return _UNKNOWN
    for size, letter in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= 10 * size:
            return f"{number // size}{letter}"
    return str(number)


class _Painter:
    def __init__(self, position: BarePosition) -> None:
        self.position = position
        self.colours = palette.colours_of(position.players)
        self.hidden_armies = set(position.hidden_armies)
        self.hidden_owners = set(position.hidden_owners)

    def _colour(self, seat: int | None) -> int | None:
        return self.colours[seat] if seat is not None and seat < len(self.colours) else None

    def _fill(self, t: int) -> str:
        owner = self.position.owners[t]
        if t in self.hidden_owners:
            return palette.FOG
        if owner is None and not self.position.armies[t]:
            return palette.PLAIN
        dye = _DYE / 2 if t in self.hidden_armies else _DYE
        return palette.mixed(palette.owner_colour(self._colour(owner)), dye, palette.WASH)

    def _counter(self, t: int) -> tuple[list[Mark], str]:
        """Its marks, and what it says."""
        position = self.position
        colour, text = self._colour(position.owners[t]), _count(position.armies[t])
        if t not in self.hidden_armies and position.armies[t]:
            return signs.counter(colour, text), text
        if t not in self.hidden_armies or t in position.map.blizzards:
            return [signs.EMPTY], ""
        seen = position.last_seen[t] if position.last_seen else None
        if seen is not None and (seen.armies is not None or t in self.hidden_owners):
            text = _count(seen.armies)
            marks = signs.counter(self._colour(seen.owner), text, remembered=True)
            x, y = signs.half_width(text) + 3, 1 - signs.HALF
            return [*marks, Text(f"T{seen.turn}", x, y, 9.5, palette.LETTERING, palette.HALO)], text
        is_unseen = t in self.hidden_owners
        return ([signs.UNSEEN] if is_unseen else signs.counter(colour, _UNKNOWN)), _UNKNOWN

    def land(self, t: int, label: str | None) -> Land:
        position, (marks, text) = self.position, self._counter(t)
        half = signs.half_width(text)
        if t in position.capitals:
            crown = signs.capital(self._colour(position.capitals.index(t)))
            marks.append(Group(crown, -half - 10, -3))
        tags = [(label, palette.PLAN), (", ".join(position.modifiers[t]), palette.HALO)]
        return Land(self._fill(t), marks, half, [(text, paint) for text, paint in tags if text])

    def _standing(self, seat: int | None) -> str:
        position = self.position
        own = [t for t, owner in enumerate(position.owners) if owner == seat and position.armies[t]]
        own = [t for t in own if t not in self.hidden_owners]
        seen = sum(position.armies[t] for t in own if t not in self.hidden_armies)
        parts = [counted(len(own), "territory", "territories"), armies(seen)]
        if self.hidden_armies and (seat is None or seat != position.viewer):
            return f"{', '.join(parts)} in sight"
        if not own and position.turn:
            return "out"
        if seat is not None and position.cards and position.cards[seat]:
            parts.append(counted(position.cards[seat], "card"))
        return ", ".join(parts)

    def keys(self, has_neutrals: bool) -> list[Key]:
        position, sides = self.position, self.position._sides
        names: dict[int | None, str] = {
            seat: f"{label}, team {sides.team_of(seat)}" if sides.has_teams else label
            for seat, label in enumerate(position.labels)
        }
        names |= {None: "Neutral"} if has_neutrals else {}
        return [
            Key(signs.counter(self._colour(seat), ""), name, self._standing(seat))
            for seat, name in names.items()
        ]

    def shows_neutrals(self) -> bool:
        position = self.position
        return any(
            owner is None and position.armies[t] and t not in self.hidden_owners
            for t, owner in enumerate(position.owners)
        )


def _title(position: BarePosition) -> str:
    if position.outcome is not None:
        told = win_told(position, position.outcome) or ["The game ended with no winner."]
        return told[0].removesuffix(".")
    when = "Set-up" if position.phase in ("claim", "set-up", "capital") else ""
    when = f"Turn {position.turn:,}" if position.turn else when
    who = "" if position.to_move is None else f"{position.labels[position.to_move]} to move"
    title = ": ".join(filter(None, (when, who))) or f"A position on the {position.map.name} map"
    if position.hidden_armies and position.viewer is not None:
        title += f", as {position.labels[position.viewer]} sees it"
    return title


def position_picture(
    position: BarePosition, overlay: Overlay | None = None, *, is_frame: bool = False
) -> Picture:
    """A frame of a film has only the captions that never change its size."""
    map, painter = position.map, _Painter(position)
    overlay = overlay or Overlay([], {})
    ground = ground_of(map, has_counters=True)
    lands = [painter.land(t, overlay.labels.get(t)) for t in range(len(map.territories))]
    fog = [_FOG_NOTE] * bool(position.hidden_armies)
    notes: Sequence[str] = () if is_frame else [*overlay.steps, *fog]
    return captioned(
        board_marks(map, ground, lands, overlay.arrows, is_frame=is_frame),
        (ground.width, ground.height),
        overlay.title or _title(position),
        painter.keys(not is_frame and painter.shows_neutrals()),
        notes,
    )
