"""Writes the benchmark decks. The same arguments always give the same files."""

import csv
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageChops

REPOSITORY = Path(__file__).resolve().parent.parent
COLOURS = ["#b23a48", "#1d6fa3", "#2e7d4f", "#a8741a", "#6247aa", "#16808c", "#3d405b", "#a23e8c"]
TITLES = ["Amber", "Brisk", "Copper", "Dusk", "Elder", "Frost", "Gale", "Hollow", "Ivory"]
BEINGS = ["Archer", "Badger", "Crane", "Druid", "Engine", "Ferry", "Giant", "Herald"]
SENTENCE = (
    "whenever any player takes a turn you may spend two gems to move one token from "
    "your board onto the market then score points equal to its value and refill each "
    "empty space before passing play left unless this card was already used today"
)
LONG_WORDS = "simultaneously indestructible battlefield transformation opponent permanently"
KEYWORDS = ["Ward", "First strike", "Haste", "Overwhelm"]
SVG = '<svg xmlns="http://www.w3.org/2000/svg"'


def emblem(rng: random.Random, colour: str) -> str:
    """A wheel of 24 curved blades, about as heavy as a game's icon."""
    blades = "".join(
        f'<path transform="rotate({15 * index})" fill="{colour if index % 2 else "#222"}" '
        f'd="M0 0C10-8 {rng.uniform(20, 40):.2f}-14 {rng.uniform(32, 48):.2f} 0C30 9 12 7 0 0Z"/>'
        for index in range(24)
    )
    return f'{SVG} viewBox="-50 -50 100 100" stroke="#fff" stroke-width=".5">{blades}</svg>'


def back() -> str:
    """A field of 180 triangles. Typst stores it again for each card, so it is kept light."""
    spots = "".join(
        f'<path d="M{5 * (n % 12)} {4 + 5 * (n // 12)}h3l-1.5-3z"/>' for n in range(180)
    )
    page = 'width="58mm" height="81mm" viewBox="0 0 58 81"'
    return f'{SVG} {page} fill="#9fb4e0"><rect width="58" height="81" fill="#22305a"/>{spots}</svg>'


def photograph(rng: random.Random, path: Path) -> None:
    """1,200 × 1,200 pixels of smooth colour with fine grain."""
    size = (1200, 1200)
    shapes = Image.frombytes("RGB", (12, 12), rng.randbytes(12 * 12 * 3))
    grain = Image.frombytes("L", size, rng.randbytes(1200 * 1200)).point(lambda grey: grey // 10)
    ImageChops.add(shapes.resize(size), grain.convert("RGB")).save(path, quality=88)


def with_filters(front: str) -> str:
    """A blurred picture, and a shadow under each card's own name."""
    filters = (
        '<filter id="blur"><feGaussianBlur stdDeviation=".3"/></filter><filter id="shadow">'
        '<feDropShadow dx=".2" dy=".2" stdDeviation=".25" flood-opacity=".5"/></filter>'
    )
    front = front.replace("<defs>", f"<defs>{filters}")
    front = front.replace("<image", '<image filter="url(#blur)"')
    return front.replace('<text x="17"', '<text filter="url(#shadow)" x="17"')


def in_layers(front: str) -> str:
    """Each element in layers of its own, with an id and a long style, as Inkscape saves them."""
    head, definitions, *elements, tail = front.splitlines()
    style = (
        "display:inline;opacity:1;fill-opacity:1;stroke:none;stroke-width:0.264583;"
        "font-style:normal;font-variant:normal;font-stretch:normal;line-height:1.25"
    )
    layer = (
        f'<g inkscape:groupmode="layer" id="layer{{}}" style="{style}" transform="translate({{}})">'
    )
    nested = [
        layer.format(f"{n}a", "40 60") + layer.format(f"{n}b", "-40 -60") + f"{element}</g></g>"
        for n, element in enumerate(elements)
    ]
    head = head.replace("<svg", '<svg xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"')
    return "\n".join([head, definitions, layer.format("", "0"), *nested, "</g>", tail])


def rich_cells(rng: random.Random) -> list[str]:
    """Rules, flavour, focus and zoom. Some rules are long enough to shrink."""

    def sentence(least: int, most: int) -> str:
        words = f"{SENTENCE} {LONG_WORDS} :gem: :gem:".split()
        return " ".join(rng.choices(words, k=rng.randint(least, most))).capitalize() + "."

    lines = [f"{rng.choice(KEYWORDS)} ({sentence(3, 8)})", sentence(6, 16)]
    lines += [f"- {sentence(4, 10)}" for _ in range(rng.choice([0, 0, 2]))]
    flavour = " ".join(rng.choices(SENTENCE.split(), k=rng.choice([0, 5, 10]))).capitalize()
    return ["\n".join(lines), flavour, rng.choice(["30", "50", "70"]), rng.choice(["1", "1.4"])]


FRONTS: dict[str, Callable[[str], str]] = {"filters": with_filters, "layers": in_layers}


def write(folder: Path, cards: int, kind: str) -> None:
    """`kind` is plain, photos, own-art, filters, layers or rich."""
    rng = random.Random(cards)
    shutil.copytree(REPOSITORY / "benches/deck", folder, dirs_exist_ok=True)
    for name in ("art", "fonts"):
        (folder / name).mkdir()
    is_rich = kind == "rich"
    if is_rich:
        shutil.copytree(REPOSITORY / "benches/rich", folder, dirs_exist_ok=True)
    for weight in ("Regular", "Bold", "Italic") if is_rich else ("Regular", "Bold"):
        shutil.copy(REPOSITORY / f"fonts/SourceSans3-{weight}.ttf", folder / "fonts")
    (folder / "back.svg").write_text(back())
    front = folder / "front.svg"
    front.write_text(FRONTS.get(kind, str)(front.read_text()))
    more = ["flavour", "focus", "zoom"] if is_rich else []
    rows = [["name", "cost", "colour", "art", "rules", *more]]
    for number in range(1, cards + 1):
        colour = rng.choice(COLOURS)
        name = {"photos": f"{number}.jpg", "own-art": f"{number}.svg"}.get(
            kind, f"{colour[1:]}.svg"
        )
        art = folder / "art" / name
        if kind == "photos":
            photograph(rng, art)
        elif not art.exists():
            art.write_text(emblem(rng, colour))
        rules = " ".join(rng.choices(SENTENCE.split(), k=rng.randint(14, 26))).capitalize()
        title = f"{rng.choice(TITLES)} {rng.choice(BEINGS)} {number}"
        cells = rich_cells(rng) if is_rich else [f"{rules}."]
        rows.append([title, str(rng.randrange(10)), colour, name, *cells])
    with (folder / "cards.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
