"""A small client of `denizen serve`. It needs the package `websockets`.

It waits for each batch's answers, and keeps the events and the feeds that arrive meanwhile.
"""

import itertools
import json
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict, cast

from websockets.sync.client import ClientConnection, connect

Point = tuple[float, float, float]
Call = dict[str, Any]
Event = dict[str, Any]
VERSION = 1


class Figure(TypedDict):
    id: int
    position: Point
    yaw: float
    health: float
    full_health: float
    kind: str | None
    name: str | None
    key: int
    faction: str
    state: str | None
    clip: str | None
    radius: float
    height: float


class Answer(TypedDict):
    ok: NotRequired[Any]
    error: NotRequired[dict[str, str]]


class Refusal(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def call(name: str, /, **arguments: Any) -> Call:
    return {"call": name, **arguments}


class Client:
    def __init__(self, url: str, name: str = "", token: str | None = None, events: Sequence[str] | None = None) -> None:
        self.views: dict[int, dict[int, Figure]] = {}
        """For each player who has a feed: those whom they see, by id."""
        self.missed = 0
        self._events: list[Event] = []
        self._hello = {"type": "hello", "version": VERSION, "client": name, "events": events}
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._positions: dict[str, int] | None = None
        self._batches = itertools.count(1)
        self._socket: ClientConnection
        self.connect(url)

    def connect(self, url: str) -> None:
        """Call it again when the connection is lost, with any worker's address. Events go on from where they were."""
        self._socket = connect(url, additional_headers=self._headers, max_size=None, compression=None, proxy=None)
        self.send({**self._hello, "resume": self._positions})
        self._positions = self._wait_for("welcome")["resume"]

    def close(self) -> None:
        self._socket.close()

    def batch(self, calls: Sequence[Call], instance: str | None = None) -> list[Answer]:
        self.send({"type": "batch", "id": next(self._batches), "instance": instance, "calls": calls})
        return cast(list[Answer], self._wait_for("answers")["answers"])

    def ask(self, name: str, /, **arguments: Any) -> Any:
        """One call. It raises `Refusal` if that is refused."""
        [answer] = self.batch([call(name, **arguments)])
        if "error" in answer:
            raise Refusal(**answer["error"])
        return answer["ok"]

    def take_events(self) -> list[Event]:
        """Those that have come since the last time."""
        try:
            while True:
                self._take_in(self.receive(timeout=0))
        except TimeoutError:
            events, self._events = self._events, []
            return events

    def send(self, message: dict[str, Any]) -> None:
        self._socket.send(json.dumps(message))

    def receive(self, timeout: float | None = None) -> dict[str, Any]:
        return cast(dict[str, Any], json.loads(self._socket.recv(timeout)))

    def _wait_for(self, sort: str) -> dict[str, Any]:
        while (message := self.receive())["type"] != sort:
            self._take_in(message)
        return message

    def _take_in(self, message: dict[str, Any]) -> None:
        if message["type"] == "error":
            raise Refusal(message["code"], message["message"])
        if message["type"] == "events" and self._positions is not None:
            self._events += message["events"]
            self.missed += message.get("missed", 0)
            self._positions[message["stream"]] = message["position"]
        for feed in message.get("feeds", []):
            view = self.views[feed["player"]] = {} if feed["whole"] else self.views[feed["player"]]
            for gone in feed["left"]:
                del view[gone]
            for change in feed["figures"]:
                view[change["id"]] = cast(Figure, {**view.get(change["id"], {}), **change})
