"""Runs every example of the manual, and the programs in `examples/python`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLES, ROOT

HEAVY_IMPORT = re.compile(r"^(import|from) (pooltool|ray|stable_baselines3|pandas)\b", re.MULTILINE)


def blocks(page: Path) -> list[str]:
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages() -> list[object]:
    """Each page without its heavy examples, and then whole if it has any."""
    cases = []
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        # Its bot needs a server and an opponent, which `test_bot.py` gives it.
        if page.name == "protocol.md":
            continue
        light = [block for block in blocks(page) if not HEAVY_IMPORT.search(block)]
        if light:
            cases.append(pytest.param(light, id=page.name))
        if light != blocks(page):
            cases.append(
                pytest.param(blocks(page), id=f"{page.name}-whole", marks=pytest.mark.heavy)
            )
    return cases


@pytest.mark.parametrize("examples", pages())
def test_the_examples_of_a_page_run_in_order(examples: list[str], tmp_path: Path) -> None:
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    subprocess.run([sys.executable, "-c", "\n".join(examples)], cwd=tmp_path, check=True)


@pytest.mark.heavy
def test_ppo_learns_to_pot(tmp_path: Path) -> None:
    program = [sys.executable, EXAMPLES / "python/learn_to_pot.py", "--strokes", "300000"]
    log = subprocess.check_output([*program, "--curve", tmp_path / "curve.svg"], text=True)
    first, *_, last = map(float, re.findall(r"([\d.]+)%", log))
    assert last > first + 20
    assert (tmp_path / "curve.svg").is_file()


#: Runs the example with a worker that dies by SIGKILL when it first meets the third chunk.
KILLING_DRIVER = """
import os, pathlib, runpy, signal, sys
main = runpy.run_path(sys.argv.pop(1))["main"]
simulate, marker = main.__globals__["simulate_chunk"], pathlib.Path("killed").absolute()

def dying(batch, **settings):
    if batch["id"].item() == 2 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return simulate(batch, **settings)

main.__globals__["simulate_chunk"] = dying
main()
"""


@pytest.mark.heavy
def test_ray_writes_the_same_rows_on_any_workers_and_after_one_dies(tmp_path: Path) -> None:
    from pyarrow import parquet

    # The cluster lives in a network namespace that has only loopback.
    isolated = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && "$@"', "-"]
    example = EXAMPLES / "python/shots_to_parquet.py"
    tables = []
    for workers, program in (1, [example]), (2, ["-c", KILLING_DRIVER, example]):
        folder = tmp_path / f"on-{workers}"
        flags = [folder, "--chunks", "6", "--rows", "2000", "--workers", str(workers)]
        command = [*isolated, sys.executable, *program, *flags]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=600)
        tables.append(parquet.read_table(folder).sort_by("shot"))
    assert (tmp_path / "killed").exists()
    assert tables[0].equals(tables[1])
    # Under 2% of random positions have two balls in each other.
    assert 0.98 * 12_000 < len(set(tables[0]["shot"].to_pylist())) == len(tables[0])
