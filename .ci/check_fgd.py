"""Has srctools, an independent reader, find every class and key of the files that `denizen fgd` writes."""

import re
import sys
from pathlib import Path

from srctools.fgd import FGD
from srctools.filesys import RawFileSystem

# Whatever the project, so that a file cannot pass by being short.
ALWAYS = {
    "denizen_scene": {"m_iszentity", "m_iszplay", "spawnflags"},
    "denizen_spawn": {"kind", "respawn", "pool"},
    "denizen_pool": {"cap"},
    "denizen_door": {"locked"},
    "logic_relay": {"startdisabled"},
}


def written(text: str) -> dict[str, dict[str, set[str]]]:
    """Each class with its keys, inputs and outputs, going by the file's layout alone."""
    classes: dict[str, dict[str, set[str]]] = {}
    for line in text.lower().splitlines():
        if header := re.match(r"@.*? = (\w+) :", line):
            assert header[1] not in classes, f"{header[1]} is defined twice"
            members = classes[header[1]] = {"": set(), "input ": set(), "output ": set()}
        elif member := re.match(r"    (input |output |)(\S+?)\(", line):
            members[member[1]].add(member[2])
    return classes


def check(path: Path) -> None:
    fgd = FGD.parse(path.name, RawFileSystem(path.parent))
    found = {
        name: {"": set(entity.keyvalues), "input ": set(entity.inputs), "output ": set(entity.outputs)}
        for name, entity in fgd.entities.items()
    }
    wanted = written(path.read_text(encoding="ascii"))
    differing = sorted(name for name in found.keys() | wanted.keys() if found.get(name) != wanted.get(name))
    assert not differing, f"{path}: srctools reads these differently: {differing}"
    for name, keys in ALWAYS.items():
        assert keys <= found[name][""], f"{path}: {name} lacks a key"
    assert any(name.startswith("denizen_spawn_") for name in found), f"{path}: none of the project's kinds"
    count = sum(len(members[""]) for members in found.values())
    print(f"{path}: {len(found)} classes, {count} keys")


assert len(sys.argv) > 1, "give the files to check"
for argument in sys.argv[1:]:
    check(Path(argument))
