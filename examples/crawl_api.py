"""A source for `topotype walk --command` that crawls a paged HTTP API.

    topotype walk --start alice --log crawl.log --rate 5 --command python crawl_api.py https://example.org/api

It expects `GET {base}/friends?user={id}` to give `{"friends": [ids], "next": cursor}`, with further pages at
`&cursor={cursor}` until `next` is null. Change `neighbors` to suit your API.
"""

import json
import sys
import time
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

SECONDS_A_PAGE = 10


def neighbors(base: str, user: str) -> list[str]:
    """All of a user's friends, page by page."""
    friends: list[str] = []
    query = {"user": user}
    while True:
        with urlopen(f"{base}/friends?{urlencode(query)}", timeout=SECONDS_A_PAGE) as response:
            page = json.load(response)
        friends += page["friends"]
        if page.get("next") is None:
            return friends
        query["cursor"] = page["next"]


def answer(base: str, user: str) -> object:
    """The user with their neighbours, or an error that makes topotype ask again."""
    try:
        return {"node": user, "neighbors": neighbors(base, user)}
    except HTTPError as refusal:
        if refusal.code in (404, 410):
            return {"node": user, "neighbors": []}  # A deleted account is a dead end.
        wait = refusal.headers.get("Retry-After", "")
        time.sleep(int(wait) if wait.isdigit() else 0)
        return {"error": str(refusal)}
    except (OSError, ValueError, KeyError) as failure:
        return {"error": repr(failure)}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        print(json.dumps(answer(sys.argv[1], json.loads(line))), flush=True)
