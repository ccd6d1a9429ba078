"""Lists the plugin's public API, as api.txt has it.

`cargo doc` would check all of Bevy afresh, so this gives rustdoc the libraries that the tests were built with.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


def built_libraries() -> dict[str, dict[str, Any]]:
    """What cargo says of each library in the tests' build, by its crate's name."""
    cargo = str(HERE.parent / "cargo")
    command = [cargo, "build", "--all-targets", "--quiet", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines())
    artifacts = (message for message in messages if message["reason"] == "compiler-artifact")
    return {it["target"]["name"]: it for it in artifacts if it["filenames"][0].endswith(".rlib")}


def document(folder: str) -> None:
    libraries = built_libraries()
    plugin = libraries["denizen_bevy"]
    command = ["rustdoc", "src/lib.rs", "--crate-name=denizen_bevy", "-D", "warnings", "--out-dir", folder]
    command += [f"--edition={plugin['target']['edition']}"]
    command += [f'--cfg=feature="{feature}"' for feature in plugin["features"]]
    command += ["-L", f"dependency={Path(libraries['denizen']['filenames'][0]).parent}"]
    wanted = tomllib.loads((HERE / "Cargo.toml").read_text(encoding="utf-8"))["dependencies"]
    command += [f"--extern={name}={libraries[name]['filenames'][0]}" for name in wanted if name in libraries]
    # Bevy's macros read the manifest.
    subprocess.run(command, check=True, cwd=HERE, env=os.environ | {"CARGO_MANIFEST_DIR": str(HERE)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as pages:
        document(pages)
        subprocess.run([sys.executable, HERE.parents[1] / ".ci/list_api.py", Path(pages, "denizen_bevy")], check=True)
