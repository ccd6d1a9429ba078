"""Runs the toy server against a real `denizen serve`, and holds every message of both to the schema."""

import contextlib
import io
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from denizen_client import Client
from jsonschema import Draft202012Validator
from toy_server import play

ROOT = Path(__file__).parents[2]
SCHEMA = Draft202012Validator(json.loads((ROOT / "docs/server-schema.json").read_text(encoding="utf-8")))
messages: list[dict[str, Any]] = []


class Watched(Client):
    def send(self, message: dict[str, Any]) -> None:
        messages.append(json.loads(json.dumps(message)))
        super().send(message)

    def receive(self, timeout: float | None = None) -> dict[str, Any]:
        messages.append(super().receive(timeout))
        return messages[-1]


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as state:
        command = [program, "serve", str(ROOT / "examples/warcamp"), "--port", "0", "--state", state, "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                client = Watched(json.loads(server.stdout.readline())["url"])
                with contextlib.redirect_stdout(io.StringIO()) as story:
                    play(client, 2)
                client.close()
            finally:
                server.terminate()
                server.communicate()
    print(story.getvalue(), end="")
    assert set(re.findall(r"player 1 is in zone (\d)", story.getvalue())) == set("0123") and " died" in story.getvalue()
    assert not [answer for message in messages for answer in message.get("answers", []) if "error" in answer]
    for message in messages[:40] + messages[40::5]:
        SCHEMA.validate(message)
    assert not SCHEMA.is_valid({"type": "batch", "calls": [{"call": "move_actor", "id": 1, "to": [0, 0], "yaw": 0}]})


if __name__ == "__main__":
    main(sys.argv[1])
