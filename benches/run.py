#!/usr/bin/env python3
"""Times deckpress, with Typst beside it, and prints the tables of docs/performance.md.

Needs Linux or macOS, Pillow, and `typst` on PATH.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parent.parent
PDF = "build deck.toml -o out/deck.pdf"
PNG = "export deck.toml --format png --sides front --dpi 300 --bleed 3mm -o out"
FULL = f"{PDF} --picture-dpi full"
PRESS = f"{PDF} --press"
TYPST = "compile --ignore-system-fonts --font-path fonts"
IN_TYPST = {
    "build": f"{TYPST} --no-pdf-tags deck.typ out/deck.pdf",
    "export": f"{TYPST} --input each=page --ppi 300 deck.typ out/{{0p}}.png",
}


class Job(NamedTuple):
    name: str
    command: str
    cards: int = 0
    kind: str = "plain"
    beside_typst: bool = False


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    peak_mib: float
    output_mb: float


TABLES = {
    "typst": [
        Job("PDF", PDF, 52, beside_typst=True),
        Job("PDF", PDF, 5200, beside_typst=True),
        Job("PNG", PNG, 260, beside_typst=True),
    ],
    "layout": [
        Job("PDF", PDF, 52, "rich", beside_typst=True),
        Job("PDF", PDF, 5200, "rich", beside_typst=True),
    ],
    "pictures": [
        Job("paintings", PDF, 54, "paintings", beside_typst=True),
        Job("camera", PDF, 54, "camera", beside_typst=True),
        Job("camera, `full`", FULL, 54, "camera", beside_typst=True),
        Job("camera, 300 dpi", f"{PDF} --picture-dpi 300", 54, "camera"),
        Job("camera", PDF, 540, "camera"),
    ],
    "growth": [Job("PDF", PDF, 5200), Job("PDF", PDF, 52000), Job("PNG", PNG, 5200)],
    "slow": [
        *(
            Job(f"{name}, {kind}", command, 260, kind)
            for kind in ("plain", "layers", "own-art", "filters", "photos")
            for name, command in (("PDF", PDF), ("PNG", PNG))
        ),
        Job("press PDF", PRESS, 52),
        Job("press PDF", PRESS, 260),
    ],
    "games": [
        Job(command, command + (" -o out/deck.pdf" if command.startswith("build") else ""))
        for game in ("rpsls", "glombers")
        for command in (f"build {game}", f"playtest {game} --games 100000")
    ],
}


def measure(command: list[str], folder: Path) -> Cost:
    out = folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    size = sum(file.stat().st_size for file in out.iterdir())
    return Cost(usage.ru_utime + usage.ru_stime, wall, peak, size / 1e6)


def write_deck(folder: Path, cards: int, kind: str) -> None:
    import picture_decks
    import workload

    write = picture_decks.write if kind in picture_decks.KINDS else workload.write
    write(folder, cards, kind)


def medians(job: Job, commands: list[list[str]], runs: int) -> list[Cost]:
    """The commands take turns, so that a busy moment weighs on each alike."""
    with tempfile.TemporaryDirectory() as name:
        # A child's peak memory starts at its parent's, so this process has to stay small.
        writer = get_context("spawn").Process(
            target=write_deck, args=(Path(name), job.cards, job.kind)
        )
        writer.start()
        writer.join()
        rounds = [[measure(command, Path(name)) for command in commands] for _ in range(runs)]
    return [
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    ]


def show(name: str, cards: int, cost: Cost) -> None:
    figures = f"{cost.cpu_seconds:.3f} | {cost.wall_seconds:.3f} | {cost.peak_mib:.0f} | {cost.output_mb:.2f}"
    print(f"| {name} | {f'{cards:,}' if cards else ''} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; default all")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--binary", type=Path, help="default: build with the dist profile")
    arguments = parser.parse_args()
    if not arguments.binary:
        build = ["cargo", "build", "--profile=dist", "--locked"]
        subprocess.run(build, cwd=REPOSITORY, check=True)
    binary = str((arguments.binary or REPOSITORY / "target/dist/deckpress").resolve())
    for table in arguments.tables or TABLES:
        print(
            "\n| job | cards | CPU s | wall s | peak MiB | output MB |\n|---|--:|--:|--:|--:|--:|"
        )
        for job in TABLES[table]:
            commands = [[binary, *job.command.split()]]
            if job.beside_typst:
                commands.append(["typst", *IN_TYPST[job.command.split()[0]].split()])
            ours, *others = medians(job, commands, arguments.runs)
            show(job.name, job.cards, ours)
            for typst in others:
                show(f"{job.name} in Typst", job.cards, typst)
                ratios = " | ".join(f"**{b / a:.1f}×**" for a, b in zip(ours, typst, strict=True))
                print(f"| Typst ÷ deckpress | | {ratios} |")


if __name__ == "__main__":
    main()
