"""Lists the public API of a crate, from the pages that rustdoc made of it.

The pages are read, and not rustdoc's JSON, since only they follow re-exports into sibling crates on a stable toolchain.
"""

import html
import re
import sys
from pathlib import Path

# Losing one of these breaks users as surely as losing a method does.
AUTO_TRAITS = ("Send", "Sync")
# The compiler's own, which no user can name.
UNNAMEABLE = re.compile(r"StructuralPartialEq|TrivialClone")


def plain(markup: str) -> str:
    """One line of Rust, without tags."""
    spaced = re.sub(r"<summary.*?</summary>", "", markup).replace("<div", " <div")
    text = html.unescape(re.sub(r"<[^>]*>", "", spaced))
    return re.sub(r",? \)", ")", " ".join(text.replace("ⓘ", "").split()).replace("( ", "("))


def section(page: str, name: str) -> list[str]:
    """The signatures under one heading."""
    body = page.partition(f'<h2 id="{name}"')[2]
    body = re.split(r'<h2 id="[\w-]+" class="[\w ]*section-header', body)[0]
    return [plain(found) for found in re.findall(r'<h[34] class="code-header">(.*?)</h[34]>', body, re.S)]


def declaration(page: str) -> list[str]:
    """The item itself, with its fields, variants or required methods."""
    markup = re.findall(r'<pre class="rust item-decl">(.*?)</pre>', page, re.S)[0]
    markup = re.sub(r"<summary.*?</summary>", "", markup).replace("</div>", "\n")
    return [line.rstrip() for line in html.unescape(re.sub(r"<[^>]*>", "", markup)).splitlines() if line.strip()]


def describe(page: str) -> list[str]:
    """All that a user can rely on in one item."""
    methods = [line for line in section(page, "implementations") if not line.startswith("impl")]
    traits = [line for line in section(page, "trait-implementations") if line.startswith("impl")]
    automatic = section(page, "synthetic-implementations")
    traits += [line for line in automatic if any(f" {name} for " in line for name in AUTO_TRAITS)]
    traits = [line for line in traits if not UNNAMEABLE.search(line)]
    return declaration(page) + [f"    {line}" for line in sorted(methods) + sorted(traits)]


def main(folder: Path) -> None:
    # Pages of items that are gone stay on disk, so only those in the index are read.
    names = re.findall(r'<li><a href="([\w/.]+\.html)">', (folder / "all.html").read_text(encoding="utf-8"))
    if not names:
        sys.exit(f"{folder} lists no items")
    for name in sorted(names, key=lambda name: name.split(".")[-2]):
        print("\n".join(describe((folder / name).read_text(encoding="utf-8"))), end="\n\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
