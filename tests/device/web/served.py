"""A table with its page on, on 127.0.0.1, and a plain client for it."""

import json
from concurrent.futures import Future
from http.client import HTTPConnection
from threading import Thread

from tests.device.rig import Rig
from turnlight_device.cli.wiring import serve_page
from turnlight_device.inputs import Call


def local_only(data, **more):
    data.mkdir(parents=True, exist_ok=True)
    (data / "web.json").write_text(json.dumps({"host": "127.0.0.1", "port": 0} | more))


class Served:
    """The loop has a thread of its own, as beside a real server. Reach the rig through `on`."""

    def __init__(self, data, encounter=None, port=None, **options):
        if not (data / "web.json").exists():
            local_only(data)
        self.data, self._open = data, True
        ready = Future()
        self._thread = Thread(target=self._run, args=(ready, encounter, port, options), daemon=True)
        self._thread.start()
        self.rig, self.site = ready.result(20)
        self.port, self.url = self.site.port, self.site.urls()[0]

    def _run(self, ready, encounter, port, options):
        try:
            rig = Rig(self.data, encounter, **options)
            served = serve_page(rig.desk, port)
            rig.loop.catch_up()
            rig.loop.settle()
        except Exception as error:
            return ready.set_exception(error)
        ready.set_result((rig, served))
        rig.loop.run()
        return rig.close()

    def on(self, work):
        """`work(rig)`, on the loop."""
        outcome = Future()

        def run():
            try:
                self.rig.loop.settle()
                result = work(self.rig)
                self.rig.loop.settle()
                outcome.set_result(result)
            except Exception as error:
                outcome.set_exception(error)

        self.rig.loop.post(Call(run))
        return outcome.result(20)

    def do(self, *lines):
        self.on(lambda rig: rig.do(*lines))

    @property
    def gm(self):
        return self.on(lambda rig: rig.gm)

    def stats(self, name):
        return next(who["stats"] for who in self.gm["combatants"] if who["name"] == name)

    def let_in(self):
        """By the console's own buttons. Returns the code that it showed."""

        def presses(rig):
            if "Table…" in rig.press("menu").items:
                rig.choose("Table…")
            code = rig.choose("GM's page", "Let in…").screen.title.split()[1]
            rig.choose("Let in")
            return code

        return self.on(presses)

    def seat_phones(self, *names):
        """Lets in those who are waiting, with one press each."""

        def presses(rig):
            if "Table…" in rig.press("menu").items:
                rig.choose("Table…")
            rig.choose("Phones", *(f"Let {name} in" for name in names)).press("menu")

        self.on(presses)

    def phones(self, *names):
        phones = [Phone(self) for _ in names]
        for phone, name in zip(phones, names, strict=True):
            assert phone.post("seat/knock", character=name).ok["code"]
        self.seat_phones(*names)
        assert all(phone.view["seat"] for phone in phones)
        return phones

    def stranger(self):
        return Client(self.port)

    def paired(self):
        client = self.stranger()
        assert client.post("knock").json["code"] == self.let_in()
        return client

    def close(self):
        if self._open:
            self._open = False
            self.rig.loop.post(Call(lambda: setattr(self.rig.loop, "running", False)))
            self._thread.join(20)


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.data = response.status, response.headers, response.read()

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def ok(self):
        assert self.status == 200, self.data
        return self.json

    @property
    def error(self):
        assert 400 <= self.status < 500, (self.status, self.data)
        return self.json["error"]


class Client:
    def __init__(self, port, cookie=""):
        self.port, self.cookie = port, cookie

    def begin(self, method, path, body=None, headers=()):
        """Sends a request, and leaves its reply unread. A header of None is left out."""
        line = HTTPConnection("127.0.0.1", self.port, timeout=10)
        headers = {"X-Turnlight": "1", "Cookie": self.cookie} | dict(headers)
        path = path if path.startswith("/") else f"/api/{path}"
        line.request(method, path, body, {k: v for k, v in headers.items() if v is not None})
        return line

    def finish(self, line):
        reply = Reply(line.getresponse())
        line.close()
        if cookie := reply.headers["Set-Cookie"]:
            self.cookie = cookie.partition(";")[0]
        return reply

    def send(self, method, path, body=None, headers=()):
        return self.finish(self.begin(method, path, body, headers))

    def get(self, path, headers=()):
        return self.send("GET", path, None, headers)

    def post(self, path, /, **fields):
        return self.send("POST", path, json.dumps(fields))

    @property
    def fight(self):
        return self.get("gm").ok["fight"]

    def id(self, name):
        return next(who["id"] for who in self.fight["combatants"] if who["name"] == name)

    def correct(self, do, **fields):
        return self.post("correct", fight=self.fight["id"], do=do, fields=fields)


class Phone(Client):
    """A player's, at /seat."""

    def __init__(self, table, cookie=""):
        super().__init__(table.port, cookie)
        self.table = table

    @property
    def view(self):
        self.get("seat")
        self.table.on(lambda _: None)
        return self.get("seat").ok

    def touch(self, stamp=None, **what):
        self.table.on(lambda rig: rig.script.pass_time(0.5))
        assert self.post("seat/touch", stamp=stamp or self.view["stamp"], **what).ok
        self.table.on(lambda _: None)
        return self

    def choose(self, *labels):
        for label in labels:
            listed = [one["label"] for one in self.view["entries"]]
            assert label in listed, listed
            self.touch(entry=listed.index(label))
        return self
