"""Which of the owner's games stay in memory. A game that is read again is another object."""

import gc
import re
import tracemalloc

import warroom
from warroom.bots.base import Greedy
from warroom.match.offer import Offer, OwnBot
from warroom.web.data_folder import DataFolder
from warroom.web.kept import MOST_WITH_OWN_BOTS
from warroom.web.site import writing


def played(seed, rules="classic", bots=(None, "marshal", "marshal", "marshal")):
    game = warroom.Game(4, rules=rules, seed=seed).run("greedy", turns=20)
    game.notes["bots"] = list(bots)
    return game


def opened(store, id):
    with store.match(id) as match:
        return match


def test_no_game_of_a_hundred_is_replayed_for_a_request(tmp_path):
    store = DataFolder(tmp_path)
    ids = [store.add(played(seed)) for seed in range(100)]
    first = [opened(store, id) for id in ids]
    assert all(opened(store, id) is match for id, match in zip(ids, first, strict=True))


def test_memory_stays_within_the_limit_and_the_oldest_games_go(tmp_path, monkeypatch):
    monkeypatch.setattr(DataFolder, "most_in_memory", 2_000_000)
    ids = [DataFolder(tmp_path).add(played(seed, "fog", [None] * 4)) for seed in range(20)]
    store = DataFolder(tmp_path)
    oldest, favourite = opened(store, ids[0]), opened(store, ids[1])
    tracemalloc.start()
    try:
        for id in ids[2:]:
            opened(store, id)
            assert opened(store, ids[1]) is favourite
        gc.collect()
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 1_000_000 < used < 2_000_000
    assert opened(store, ids[0]) is not oldest
    assert opened(store, ids[0]).game.record() == oldest.game.record()


def test_few_games_with_a_users_bots_stay_since_those_hold_processes(tmp_path):
    offer = Offer()
    offer.own_bots["mine.py"] = OwnBot("", lambda *_: Greedy())
    store, bots = DataFolder(tmp_path, offer), [None, "mine.py", None, None]
    ids = [store.add(played(seed, bots=bots)) for seed in range(MOST_WITH_OWN_BOTS + 1)]
    matches = [opened(store, id) for id in ids]
    assert all(opened(store, match.id) is match for match in matches[1:])
    assert opened(store, ids[0]) is not matches[0]


def test_the_site_has_every_module_that_its_store_and_routes_import():
    sources = writing._own((*writing._FOR_THE_CALCULATOR, *writing._FOR_THE_GAME))
    code = [source for name, source in sources.items() if re.search(r"(?<!__main__)\.py$", name)]
    imported = {module for source in code for module in writing._imports(source)}
    wanted = {name.replace(".", "/") for name in imported if name.startswith("warroom.")}
    assert "warroom/web/kept" in wanted
    assert {
        name for name in wanted if not {f"{name}.py", f"{name}/__init__.py"} & {*sources}
    } == set()
