"""Drawing a map, and starting the largest."""

import io
import time
from statistics import median

from PIL import Image

from benchmarks.floor import FLAT_PNG, draw_flat_png
from benchmarks.report import format_ms, print_table
from benchmarks.rig import open_rig
from benchmarks.seeding import open_lake, open_table, populate
from bot.maps import Extent, draw_map, text_map
from bot.rules.world.visibility import gm_sight, players_sight
from bot.store.records import Entry
from bot.table import new_games
from bot.table.new_games import BergWish, open_berg, seed_or_secret

SEEDS = 21
FIVE_MILES = 5 * 5280
DRAWING_NOTE = f"""Ten tokens, {SEEDS} fresh seeds, in this process: median ms, and the largest file. The
flat PNG is {FLAT_PNG}; the blank one has no squares. Targets: 2.5× the flat PNG, and 70 KiB."""
ART_NOTE = "Median ms. The floor decodes the 1,024-px JPEG and encodes it once. Target: 2.5×."
STARTING_NOTE = """`/iceberg start`, median ms; and the most that a start adds to the database file. Targets
for five miles: 2× the 600-ft berg, and under 200 KB."""


async def run(report, folder, standin):
    places = {
        "Lake": (lambda: open_lake(10), Extent.ALL),
        "Growler": (open_small_berg, Extent.ALL),
        "Part of a 600-ft berg": (lambda: populate(open_berg_of(600), 10), None),
    }
    views = {"players": players_sight, "GM": gm_sight}
    rows = [
        [f"{place}, {reader}", *describe_drawing(report, make, focus, see)]
        for place, (make, focus) in places.items()
        for reader, see in views.items()
    ]
    print_table("A map", DRAWING_NOTE, ["Map", "Pixels", "Blank", "Flat", "Finished", "KiB"], rows)
    time_art(report)
    time_text_maps()
    await compare_starts(report, folder, standin)


def open_berg_of(across):
    return open_berg(seed_or_secret(None), BergWish(across=across))


def make_art():
    """A fresh 1,024-px JPEG, about as detailed as a painted battle map."""
    bands = [Image.effect_noise((200, 200), 40) for _ in "RGB"]
    return to_jpeg(Image.merge("RGB", bands).resize((1_024, 1_024)))


def to_jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def recode(art):
    return to_jpeg(Image.open(io.BytesIO(art)))


def time_art(report):
    rows = []
    for feet in (150, 500):
        samples = []
        for _ in range(SEEDS):
            art = make_art()
            opening = new_games.open_lake(seed_or_secret(None), None, feet, feet, river=False, picture=art)
            sight = players_sight(*populate(opening, 10)[:2])
            samples.append([time_call(recode, art)[0], *(time_call(draw_map, sight)[0] for _ in range(2))])
        floor, *times = map(median, zip(*samples, strict=True))
        rows.append([f"{feet} ft", format_ms(floor), *(report.compare(one, floor, 2.5) for one in times)])
    print_table("A map over the GM's art", ART_NOTE, ["Lake", "Floor", "First", "Again"], rows)


def time_text_maps():
    """The first, which makes its terrain, and the second."""
    samples = []
    for _ in range(SEEDS):
        encounter, atlas, _ = open_berg_of(FIVE_MILES)
        samples.append(
            [time_call(text_map, gm_sight(encounter, atlas), encounter.site.summit)[0] for _ in range(2)]
        )
    row = [format_ms(median(times)) for times in zip(*samples, strict=True)]
    print_table("A text map of a five-mile berg", "200×200 squares, median ms.", ["First", "Again"], [row])


def open_small_berg():
    """The first that comes to 30×30 with its sea."""
    for across in range(50, 150):
        opening = open_berg_of(across)
        if opening.encounter.site.columns >= 30:
            return populate(opening, 10)
    raise AssertionError("No berg has a map of that size.")


def describe_drawing(report, make, focus, see):
    samples = []
    for _ in range(SEEDS):
        encounter, atlas, _ = make()
        seconds, picture = time_call(draw_map, see(encounter, atlas), focus)
        size = Image.open(io.BytesIO(picture.data)).size
        blank, flat = time_call(draw_flat_png, *size, 0)[0], time_call(draw_flat_png, *size)[0]
        samples.append((blank, flat, seconds, len(picture.data) / 1024))
    *times, sizes = zip(*samples, strict=True)
    blank, flat, seconds = map(median, times)
    kib = report.mark(f"{max(sizes):.0f}", met=max(sizes) <= 70)
    return [
        f"{size[0]}×{size[1]}",
        format_ms(blank),
        format_ms(flat),
        report.compare(seconds, flat, 2.5),
        kib,
    ]


def time_call(function, *arguments):
    began = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - began, result


async def compare_starts(report, folder, standin):
    gm, times = standin.add_user("GM", roles=["GM"]), {600: [], FIVE_MILES: []}
    async with open_rig(folder, standin) as rig:
        for across in [*times] * SEEDS:
            channel = standin.add_guild().channels[0]
            times[across].append(
                (await rig.finish(gm.slash(channel, "iceberg start", across=across))).seconds
            )
    small, large = map(median, times.values())
    stored = max([await weigh_start(folder / f"berg{number}.db") for number in range(5)])
    row = [format_ms(small), report.compare(large, small, 2), report.mark(f"{stored:.0f}", met=stored < 200)]
    print_table("Starting a berg", STARTING_NOTE, ["600 ft", "Five miles", "KB stored"], [row])


async def weigh_start(path):
    """In KB, with the terrain that the first map shows."""
    async with open_table(path):
        pass
    empty = path.stat().st_size
    encounter, atlas, events = open_berg_of(FIVE_MILES)
    draw_map(gm_sight(encounter, atlas))
    async with open_table(path) as table:
        await table.start((1, 1), encounter, atlas, Entry(events, 1))
    return (path.stat().st_size - empty) / 1000
