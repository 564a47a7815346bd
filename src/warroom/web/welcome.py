"""What a server prints when it starts."""

import contextlib
import ipaddress
from urllib.parse import quote

import segno

from warroom.show.words import printable
from warroom.web.addresses import link_to, links_for_others
from warroom.web.owner import KEY_VARIABLE, SHORTEST_SAFE_KEY, Owner


def announce(owner: Owner, bound: str, port: int, url: str | None, path: str, note: str) -> str:
    """Print where the page is and how friends get in. Returns the owner's link to the page."""
    here = link_to({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound), port) + path
    key = f"#key={quote(owner.key, safe='')}" if owner.needs_key else ""
    # A server that is given its key often writes to a log, so that key is never printed.
    shown = "" if owner.chose_key else key
    print(f"Warroom is at {here}{shown}  (Ctrl-C stops it)")
    if owner.chose_key:
        print(f"Your games need your key. The page asks for it: it is what {KEY_VARIABLE} holds.")
    elif owner.needs_key:
        print("That link holds your key, which opens all your games. Keep it to yourself.")
    if owner.has_short_key:
        print(f"So short a key could be guessed. Use {SHORTEST_SAFE_KEY} or more random letters.")
    if note:
        print(printable(note))
    print()
    if links := links_for_others(bound, port, url):
        _invite(links, path, shown)
    elif ipaddress.ip_address(bound).is_loopback:
        print("Only this computer can reach it. To let in friends on your network, start it again")
        print("with --host 0.0.0.0")
    else:
        print("This computer is on no network, so friends cannot reach it until it joins theirs.")
    print(flush=True)
    return here + key


def _invite(links: list[str], path: str, key: str) -> None:
    """No code here holds the key, because friends will scan whatever code they see."""
    if path == "/":
        print(f"Anyone who can reach it may use the calculator at {'/ or '.join(links)}/")
        with contextlib.suppress(UnicodeEncodeError):
            segno.make(f"{links[0]}/").terminal(compact=True)
        print("To play with friends, go to Play and open a room. It has a code of its own.")
    else:
        print('To play with friends, choose "Each on their own phone" there, and open the room.')
        print(f"It shows a code for them to scan, which leads to {links[0]}")
        if links[1:]:
            print(f"If they cannot reach that, start again and add --url {' or '.join(links[1:])}")
    print(f"For your own devices only, and not for friends: {links[0]}/play{key}")
