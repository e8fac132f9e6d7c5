"""A browser, as far as the GM's page can tell."""

import json
from urllib.request import Request, urlopen


def fetch(port, token, path, body=None):
    headers = {"X-Turnlight": "1", "Cookie": f"turnlight-{port}={token}"}
    sent = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"http://127.0.0.1:{port}{path}", sent, headers), timeout=120) as reply:
        content = reply.read()
        return json.loads(content) if "json" in reply.headers["Content-Type"] else len(content)
