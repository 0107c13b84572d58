"""The bot of the protocol's page plays a whole game against itself on a real server."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[3]


@contextmanager
def running(*arguments: object) -> Iterator[subprocess.Popen[str]]:
    direct = {**os.environ, "no_proxy": "127.0.0.1"}
    command = list(map(str, arguments))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as process:
        try:
            yield process
        finally:
            process.kill()


def test_one_bot_invites_another_and_one_of_them_wins(tmp_path: Path) -> None:
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    [bot] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    program = os.environ.get("CUEFRAME", ROOT / "target/debug/cueframe")
    with running(program, "serve", "--listen", "127.0.0.1:0", "--data", tmp_path) as server:
        address = json.loads(server.stdout.readline())["listening"]
        with running(sys.executable, "-c", bot, f"http://{address}") as host:
            link = host.stdout.readline().strip()
            with running(sys.executable, "-c", bot, link) as guest:
                endings = [player.communicate(timeout=300)[0] for player in (guest, host)]
    assert sorted(endings) == ["lost\n", "won\n"]
