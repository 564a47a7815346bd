"""The bots, maps and rules on offer. A request picks among them by name, and never by path."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.bots import catalogue
from warroom.bots.base import Bot
from warroom.bots.levels import level_of
from warroom.bots.naming import built_in_name
from warroom.bots.parameters import split_parameters, with_parameters
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.moves import Move
from warroom.maps.classic import BUILT_IN_MAPS, CLASSIC_MAP
from warroom.maps.files import read_upload
from warroom.maps.loading import parse_map
from warroom.maps.map import Map
from warroom.maps.outlines import picture
from warroom.match.limits import check_map
from warroom.match.starting import from_base64
from warroom.reading import FilePath, blaming, decode, quote, suggest
from warroom.rules.loading import MOST_LAYERS, load_presets, load_rules
from warroom.rules.values import Rules

if TYPE_CHECKING:
    from warroom.match.match import Match


def find_map(name: str, maps: dict[str, Map]) -> Map:
    if name not in maps:
        raise InputError(f"Unknown map {quote(name)}. {suggest(name, maps)}", argument="map")
    return maps[name]


def split_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


class OwnBot(NamedTuple):
    """A user's bot. `seat` makes one for a game and a seat, under the host's time limit."""

    summary: str
    seat: Callable[[Game, int], Bot]
    expect_map: Callable[[Map], None] = Bot._expect_map


class Offer:
    """What is built in. The host adds the user's own bots, maps and rules, each by its name."""

    def __init__(self) -> None:
        self.own_bots: dict[str, OwnBot] = {}
        self.maps = dict(BUILT_IN_MAPS)
        self.own_rules: dict[str, FilePath] = {}
        self.how_to_add_a_bot = "To use a bot of your own, name its file after `warroom play`."
        self.think_elsewhere: Callable[[Match], list[Move]] | None = None
        """A host with other processes finds in them the moves of a match that `needs_thought`."""
        self.decode_picture: picture.Decoder = picture.decode
        """For the pictures of a user's map. The static site has the browser do it."""

    def bot_name(self, text: str) -> str | None:
        """The name on offer that `text` means. Of a path, only the file's name counts.

        Parameters are part of the name, so only those on offer can be had.
        """
        if level_of(text):
            return text
        name, parameters = split_parameters(text)
        base = name.replace("\\", "/").rpartition("/")[2] + parameters
        return built_in_name(text) or (base if base in self.own_bots else None)

    def expect_map(self, bot: str | None, map: Map) -> None:
        """Raise `InputError` if the bot is one on offer that cannot play on the map."""
        if own := self.own_bots.get(self.bot_name(bot or "") or ""):
            own.expect_map(map)

    def seat(self, name: str, game: Game, seat: int) -> Bot:
        if own := self.own_bots.get(name):
            return own.seat(game, seat)
        built_in, parameters = split_parameters(name)
        return with_parameters(catalogue.built_in(built_in), quote(built_in), parameters)()

    def map(self, asked: str | dict[str, Any] | None) -> Map:
        """A name on offer, a map's own JSON, or a file's `name` with its `text` or Base64 `data`.

        The `cards` file of a Domination map may come too, in Base64.
        """
        if isinstance(asked, dict):
            with blaming(argument="map"):
                if "territories" in asked:
                    return check_map(Map.from_dict(asked))
                if not asked.keys() & {"text", "data"}:
                    raise InputError(
                        "The map must be a name on offer, a map's own JSON, "
                        "or an object with a map file's 'name' and 'text'."
                    )
                text = from_base64(asked["data"]) if "data" in asked else asked["text"]
                name = asked.get("name", "map")
                map = check_map(parse_map(text, name))
                if "cards" not in asked:
                    return map
                if not (cards := decode(from_base64(asked["cards"]))).strip():
                    raise InputError("The cards file is empty. Choose it again.")
                return read_upload(text, name, cards)
        return CLASSIC_MAP if asked is None else find_map(asked, self.maps)

    def rules(self, text: str) -> Rules:
        """Names on offer, joined by commas."""
        names = split_names(text)[: MOST_LAYERS + 1]
        # This refuses any other name, which load_rules would take for a path.
        rules = load_presets(",".join(name for name in names if name not in self.own_rules))
        if self.own_rules.keys() & names:
            rules = load_rules([self.own_rules.get(name, name) for name in names])
        return rules
