"""Writes the decks that have their own full-bleed picture on each card."""

import csv
import random
import shutil
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops

REPOSITORY = Path(__file__).resolve().parent.parent
# The width of a layer's blotches in pixels, and how much of the picture's range they span.
LAYERS = [(200, 150), (24, 50), (5, 22)]


class Kind(NamedTuple):
    extension: str
    size: tuple[int, int]
    grain: int


KINDS = {"camera": Kind("jpg", (3024, 4032), 14), "paintings": Kind("png", (1024, 1536), 5)}


def noise(rng: random.Random, mode: str, size: tuple[int, int], span: int) -> Image.Image:
    samples = rng.randbytes(size[0] * size[1] * len(mode))
    return Image.frombytes(mode, size, samples).point(lambda sample: sample * span // 256)


def scenery(kind: Kind) -> Image.Image:
    """Coarse and fine blotches under grain, which compress about as a real picture does."""
    rng = random.Random(1)
    picture = noise(rng, "L", kind.size, kind.grain).convert("RGB")
    for blotch, span in LAYERS:
        coarse = noise(rng, "RGB", (kind.size[0] // blotch + 2, kind.size[1] // blotch + 2), span)
        picture = ImageChops.add(picture, coarse.resize(kind.size, Image.Resampling.BILINEAR))
    return picture


def write(folder: Path, cards: int, kind: str) -> None:
    """`kind` is one of KINDS. No two cards have the same pixels."""
    shutil.copytree(REPOSITORY / "benches/pictures", folder, dirs_exist_ok=True)
    for name in ("art", "fonts"):
        (folder / name).mkdir()
    shutil.copy(REPOSITORY / "fonts/SourceSans3-Regular.ttf", folder / "fonts")
    picture = scenery(KINDS[kind])
    rows = [["name", "art"]]
    for number in range(1, cards + 1):
        art = f"{number}.{KINDS[kind].extension}"
        moved = ImageChops.offset(picture, 0, 7 * number)
        moved.save(folder / "art" / art, quality=90, compress_level=3)
        rows.append([f"Card {number}", art])
    with (folder / "cards.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
