"""A toy game server. It walks players across the warcamp's four zones, and they stop to fight whoever strikes them.

denizen serve examples/warcamp
python3 hosts/python/toy_server.py
"""

import argparse
import math
import os
import time
from dataclasses import dataclass

from denizen_client import Call, Client, Event, Point, call

# Lengths are in the map's own units, with Z up.
START: Point = (-1300, -256, 0)
GOALS: list[Point] = [(-700, 300, 0), (300, 300, 0), (300, -400, 0), START]
SPEED = 220
VIEW = 1500
REACH = 120
FRAME = 0.1


@dataclass
class Player:
    id: int
    name: str
    at: Point
    route: list[Point]
    foe: int | None = None
    zone: int | None = None

    def walk(self) -> Call:
        goal, yaw = self.route[0], 0.0
        if (distance := math.dist(self.at, goal)) <= SPEED * FRAME:
            self.at = self.route.pop(0)
        else:
            x, y, z = (here + (there - here) * SPEED * FRAME / distance for here, there in zip(self.at, goal))
            yaw = math.degrees(math.atan2(y - self.at[1], x - self.at[0]))
            self.at = (x, y, z)
        return call("move_actor", id=self.id, to=self.at, yaw=yaw)


def join(client: Client, name: str) -> Player:
    id = client.ask("add_actor", actor={"at": START, "name": name, "health": 2000, "level": 5})
    client.ask("set_feed", id=id, radius=VIEW)
    stops = [START, *GOALS]
    paths = [client.ask("path", **{"from": start, "to": end}) for start, end in zip(stops, GOALS)]
    return Player(id, name, START, [point for path in paths for point in path["points"]])


def hear(event: Event, players: dict[int, Player]) -> None:
    if event["type"] == "damaged" and event["id"] in players:
        players[event["id"]].foe = event["by"]
    elif event["type"] == "died":
        print(f"{event['name'] or event['id']} died")
    elif event["type"] == "speech":
        print(f"{event['name']}: {event['line']}")


def strike(player: Player, client: Client) -> list[Call]:
    foe = client.views.get(player.id, {}).get(player.foe or 0)
    if foe is None or foe["health"] <= 0 or foe["state"] == "evade" or math.dist(foe["position"], player.at) > REACH:
        return []
    return [call("damage", target=foe["id"], amount=8, by=player.id)]


def play(client: Client, count: int) -> None:
    players = {player.id: player for player in (join(client, f"player {n + 1}") for n in range(count))}
    while walking := [player for player in players.values() if player.route]:
        due = time.monotonic() + FRAME
        # A game needs no zones. This one asks, only to show the borders going by.
        calls = [call("zone_of", id=player.id) for player in walking]
        calls += [each for player in walking for each in strike(player, client) or [player.walk()]]
        for player, answer in zip(walking, client.batch(calls)):
            if player.zone != answer.get("ok"):
                player.zone = answer.get("ok")
                print(f"{player.name} is in zone {player.zone}, and sees {len(client.views.get(player.id, {}))}")
        for event in client.take_events():
            hear(event, players)
        time.sleep(max(0.0, due - time.monotonic()))
    client.batch([call("remove", id=id) for id in players])


def main() -> None:
    parser = argparse.ArgumentParser(description="Walks players across the warcamp.")
    parser.add_argument("url", nargs="?", default="ws://127.0.0.1:7350")
    parser.add_argument("--players", type=int, default=2)
    arguments = parser.parse_args()
    client = Client(arguments.url, "toy", os.environ.get("DENIZEN_TOKEN"), ["damaged", "died", "speech"])
    play(client, arguments.players)
    client.close()


if __name__ == "__main__":
    main()
