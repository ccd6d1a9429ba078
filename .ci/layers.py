"""Holds the direction of imports inside `core`, which ARCHITECTURE.md draws."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A top-level module may name only those before it here.
LAYERS = """
    error hash intern value parcel random sparse faction matching clock calendar conditions cylinder level roster event fixture dormancy
    animation movement senses combat threat ability effects social spots
    brain tasks kind stock
    population
    spawn logic scene
    blueprint simulation save
    world
    feed peek player internal
""".split()
WORLD_SHARE = 0.15

DEFINITION = re.compile(r"\b(?:struct|enum) (\w+)")
INHERENT_IMPL = re.compile(r"^impl(?!.* for )(?:<.*?>)? (\w+)(?:<.*>)? \{", re.MULTILINE)
PATH = re.compile(r"\b(crate|(?:super::)*super)::(\w+|\{)")


def module_of(file: str) -> list[str]:
    return [part for part in file.removesuffix(".rs").split("/") if part != "mod"]


def faults(sources: dict[str, str]) -> Iterator[str]:
    """`sources` has each file's text, by its path from the crate's root."""
    code = {file: re.sub(r"//.*", "", text) for file, text in sources.items() if file != "lib.rs"}
    types = {(module_of(file)[0], name) for file, text in code.items() for name in DEFINITION.findall(text)}
    for file, text in code.items():
        module = module_of(file)
        own = module[0]
        if own not in LAYERS:
            yield f"{file}: `{own}` has no place in the layers"
            continue
        allowed = LAYERS[: LAYERS.index(own) + 1] + (["api"] if own == "internal" else [])
        for path in PATH.finditer(text):
            start, name = path.groups()
            depth = len(module) + ("\nmod tests" in text[: path.start()])
            if (start == "crate" or start.count("super") >= depth) and name not in allowed:
                line = text.count("\n", 0, path.start()) + 1
                yield f"{file}:{line}: `{path.group()}` is not a module that `{own}` may use"
        # A method that is added from above would let a lower module call upwards with no import.
        for name in INHERENT_IMPL.findall(text):
            if (own, name) not in types:
                yield f"{file}: `impl {name}` is outside the module that defines it"
    lines = {file: text.count("\n") for file, text in sources.items()}
    if sum(count for file, count in lines.items() if file.startswith("world/")) > WORLD_SHARE * sum(lines.values()):
        yield f"`world` is more than {WORLD_SHARE:.0%} of the crate"


def check_the_check() -> None:
    for file, text in [
        ("senses/sight.rs", "use crate::brain::Me;"),
        ("senses/sight.rs", "use super::super::brain::Me;"),
        ("clock.rs", "fn now(world: &crate::World) {}"),
        ("clock.rs", "use crate::{error, world};"),
        ("logic/doors.rs", "impl World {"),
        ("weather.rs", ""),
        ("world/mod.rs", "\n"),
    ]:
        assert len(list(faults({file: text}))) == 1, f"`{text}` in {file} passes"


def main() -> None:
    check_the_check()
    root = Path(__file__).parent.parent / "crates/core/src"
    found = list(faults({file.relative_to(root).as_posix(): file.read_text() for file in sorted(root.rglob("*.rs"))}))
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
