"""Seat a language model, through any chat-completions API.

Set MODEL_URL to the full address of the API, MODEL_NAME, and MODEL_KEY if it needs one. Then:
warroom game "exec:python language_model.py" greedy --hang-limit 120
"""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if not (os.environ.get("MODEL_URL") and os.environ.get("MODEL_NAME")):
    sys.exit("Set MODEL_URL to the address of a chat-completions API, and MODEL_NAME to a model.")


def ask(text):
    body = {"model": os.environ["MODEL_NAME"], "messages": [{"role": "user", "content": text}]}
    headers = {"Content-Type": "application/json"}
    request = Request(os.environ["MODEL_URL"], json.dumps(body).encode(), headers)
    if key := os.environ.get("MODEL_KEY", "").strip():
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    try:
        with urlopen(request) as response:
            return json.load(response)["choices"][0]["message"]["content"] or ""
    except HTTPError as error:
        # The body says why, but it may repeat the key.
        why = " ".join(error.read().decode(errors="replace").split())
        sys.exit(f"{error}: {(why.replace(key, '...') if key else why)[:500]}")


def answer_in(reply):
    """A model may think aloud first, fence its answer, or leave out the quotes."""
    lines = [line.strip("`* \t") for line in reply.splitlines()]
    last = next(filter(None, reversed(lines)), "")
    try:
        return json.loads(last)
    except ValueError:
        return last


for line in sys.stdin:
    message = json.loads(line)
    if message["ask"] == "move":
        print(json.dumps(answer_in(ask(message["text"]))), flush=True)
