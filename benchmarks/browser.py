"""The static site under Chromium, beside the same work done natively.

    python benchmarks/browser.py

It needs the extras `site` and `test`, and `chromium` on the PATH.
"""

import functools
import http.server
import json
import re
import shutil
import statistics
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import duration, header, row

import warroom
from warroom.screens.real_board.position import position_data
from warroom.web.browser import BrowserStore, answer
from warroom.web.respond import respond

REPEATS = 5
ASK = """async ([address, question, body]) => {
  const { askPython } = await import(address);
  const start = performance.now();
  const bytes = question.startsWith("{") ? new TextEncoder().encode(body) : body;
  const said = await askPython({ question, body: bytes });
  return [(performance.now() - start) / 1000, said];
}"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def question(path, record=None, method="POST"):
    kept = {"games": [], "scripts": {}, "record": record}
    return json.dumps({"method": method, "path": f"play/{path}", "is_file": False} | kept)


def timed(work, *given):
    start = time.perf_counter()
    said = work(*given)
    return time.perf_counter() - start, said


def compare(name, page, url, natively, asked, body):
    """The best of a few times each, taking turns. The chances shown must be the same."""
    ours, theirs = [], []
    for _ in range(REPEATS):
        ours.append(timed(natively, asked, body))
        theirs.append(page.evaluate(ASK, [f"{url}static/site/python.js", asked, body]))
    shown = [re.findall(r"[\d.]+%|0\.\d{3}", side[-1][1]) for side in (ours, theirs)]
    assert shown[0] and shown[0] == shown[1]
    native, browser = min(ours)[0], min(theirs)[0]
    row(name, duration(native), duration(browser), f"{browser / native:.1f}×")


def marshal_turns(ask):
    """The mean time of a turn in a game of four, with all that the page asks for it."""
    body = json.dumps({"seats": [{"bot": "marshal"}] * 4, "seed": 1})
    said, seconds = json.loads(ask(question("games"), body)[1]), []
    while (state := json.loads(said["body"]))["turn"] < 40 and not state["over"]:
        asked = question(f"games/{state['id']}/bots", said["changed"]["record"])
        took, text = ask(asked, json.dumps({"version": state["version"]}))
        said = json.loads(text)
        seconds += [took] * (state["turn"] > 0)
    return statistics.fmean(seconds)


def advice(page, url, natively, game, position):
    """The bar, a first hint and Best turn, for a person among bots."""
    game.notes["bots"] = [None if seat == game.player else "marshal" for seat in range(4)]
    record, address = game.record(), f"games/{'0' * 12}"
    bar = question(f"{address}/chances/settled", record, "GET")
    compare("The settled chance to win", page, url, natively, bar, "")
    version = json.dumps({"version": len(game.history)})
    compare("A hint", page, url, natively, question(f"{address}/hint", record), version)
    place = game.view().reserve
    asked = json.dumps({"position": position, "player": game.player, "place": place})
    compare("Best turn", page, url, natively, question("editor/best"), asked)


def opening(context, url, ready):
    """The median time from asking for a page to its first answer."""
    seconds = []
    for _ in range(5):
        page = context.new_page()
        page.goto(url, wait_until="commit")
        seconds.append(page.wait_for_function(f"{ready} && performance.now()").json_value() / 1000)
        page.close()
    return duration(statistics.median(seconds))


def measure(context, url, store):
    context.set_default_timeout(120_000)

    def natively(asked, body):
        return answer(store, asked, body.encode())

    page = context.new_page()
    page.goto(url)
    page.get_by_text("Ready to work offline").wait_for()
    header("Work", "Native", "Chromium", "Ratio")
    for name, query in (
        ("Odds, 300,000 a side", "armies=300000&vs=300000"),
        ("Odds, `dutch` at 1,000 a side", "armies=1000&vs=1000&rules=dutch"),
    ):
        compare(name, page, url, lambda *ask: respond(*ask)[1], "page/campaign", query)
    page.goto(f"{url}play/")
    page.wait_for_selector(".seat")
    game = warroom.Game(4, seed=2).run("greedy", turns=8)
    position, me = position_data(game.position(), store.offer.maps), game.player
    prey = min(game.view().rivals, key=lambda rival: rival.armies).seat
    goal = json.dumps({"position": position, "player": me, "place": 25, "eliminate": [prey]})
    compare("A plan to put a player out", page, url, natively, question("editor/plan"), goal)
    advice(page, url, natively, game, position)
    sides = (
        functools.partial(timed, natively),
        lambda *ask: page.evaluate(ASK, [f"{url}static/site/python.js", *ask]),
    )
    native, browser = map(min, zip(*[map(marshal_turns, sides) for _ in range(3)], strict=True))
    row("A turn of `marshal`", duration(native), duration(browser), f"{browser / native:.1f}×")
    page.close()
    print("\nA later visit, to the first answer:")
    for name, path, ready in (
        ("calculator", "", "document.querySelector('#win')?.textContent.includes('%')"),
        ("real board", "play/?edit", "document.querySelector('[data-territory]')"),
        ("game", "play/", "document.querySelector('.seat')"),
    ):
        print(f"  {name}: {opening(context, url + path, ready)}")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = warroom.write_site(Path(folder, "site"))
        print(f"The site is {site.build}: {sum(p.stat().st_size for p in site) / 1e6:.1f} MB.\n")
        handler = functools.partial(Quiet, directory=folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            context = playwright.chromium.launch_persistent_context(
                Path(folder, "profile"), executable_path=shutil.which("chromium")
            )
            url = f"http://127.0.0.1:{host.server_port}/site/"
            measure(context, url, BrowserStore(Path(folder, "games")))
            context.close()
            host.shutdown()


if __name__ == "__main__":
    main()
