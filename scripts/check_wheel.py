"""Installs warroom outside the checkout, with no extras, and uses it as a newcomer would.

python scripts/check_wheel.py [SOURCE]

SOURCE is anything that pip takes, such as a git+file URL; by default, a wheel built here.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def check(folder: Path, source: str | None) -> None:
    def run(*command: object, ok: tuple[int, ...] = (0,)) -> str:
        done = subprocess.run(
            [*map(str, command)], cwd=folder, capture_output=True, text=True, errors="replace"
        )
        if done.returncode not in ok:
            sys.exit(f"{command} failed:\n{done.stderr}")
        return done.stdout or done.stderr

    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip, warroom = (programs / "python", "-m", "pip"), programs / "warroom"
    if source is None:
        run(*pip, "wheel", "--no-deps", ROOT)
        source = str(next(folder.glob("*.whl")))
    run(*pip, "install", "--no-compile", "-c", ROOT / "requirements.txt", source)
    print(run(warroom, "--version").strip())

    for example in json.loads(run(warroom, "examples", "--json")):
        told = run(warroom, "fight", example["name"], "--seed", "1", "--json", ok=(0, 2))
        if told.startswith("{"):
            print(f"{example['name']}: {json.loads(told)['outcome']['text']}")
        else:  # Beside real miniatures a battle needs people, and says so.
            assert "bots" in told, told
            run(warroom, "check", example["name"])
            print(f"{example['name']}: {told.strip()}")

    command = [warroom, "serve", "--no-browser", "--port", "0", "--data", folder]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site, _, token = server.stdout.readline().strip().partition("/?token=")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.addheaders = [("Authorization", f"Bearer {token}")]
            assets = re.findall(r'"(/static/[^"]+)"', direct.open(site).read().decode())
            assert assets and all(direct.open(site + asset).read() for asset in assets)
            for rules in json.load(direct.open(f"{site}/api/rules")):
                text = direct.open(f"{site}/manual/rules/{rules['id']}").read().decode()
                assert 'id="player-characters"' in text, rules["id"]
            print("The web table opens, and shows the rules.")
        finally:
            server.kill()


if __name__ == "__main__":
    # Windows may hold the server's files for a moment after it has been killed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        check(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
