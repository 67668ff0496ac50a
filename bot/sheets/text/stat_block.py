"""A character from text: Paizo's stat block, or a sheet in whatever order its player typed it.

In a stat block each number is looked for first in the part where it belongs, since chatter may come above
and descriptions below. Line ends are trusted only in a typed sheet: a PDF adds them, and a slash option
removes them.
"""

import re
from dataclasses import dataclass

from bot.rules.model.errors import RefusedError
from bot.sheets.draft import SKILLS, Draft
from bot.sheets.refusals import WHAT_TO_SEND, check_game, several
from bot.sheets.speeds import read_speeds
from bot.sheets.text import heading
from bot.sheets.text.asides import PUBLISHED, note_asides, split_asides
from bot.sheets.text.labels import BRACKETS, Figure, describe_others, find_figures, take
from bot.sheets.text.markup import lower, to_plain_lines
from bot.sheets.text.scores import read_scores
from bot.sheets.text.tables import put_labels_first
from bot.sheets.traits import Features, infer_darkvision, read_features
from bot.sheets.values import count_hit_dice

_SPEED = re.compile(
    r"(?:(?P<mode>swim|climb|fly|burrow) )?(?:speed|spd|\bmove(?:ment)?(?= ?[:=]| \d+ ?(?:ft|feet|')))"
    r"[ :=-]{0,3}(?=\d|walk|land|base|swim|fly|climb|burrow)"
)
_AFTER_SPEED = re.compile(
    r"\b(?:melee|ranged|space|reach|special|spell|tactics|statistics|during|before|init|hp|fort|skills"
    r"|str|ac\b|bab|cm[bd]|perc|senses|size)|--|\b(?:swim|climb|fly):? ?[+-]"
)
_END_OF_SPEEDS = re.compile(r"(?<!,)(?<!swim)(?<!climb)(?<!fly)\n(?!ft\b)")
_CONSTANT = re.compile(r"constant ?[-:](.{0,400}?)(?:at will|\d/|spells|statistics|tactics|$)")
_DEFENSES = re.compile(
    r"\b(defensive|dr|immun(?:e|ity|ities)|resist(?:ances?)?|sr|weak|vulnerab)(?:\b|ness|il|le)"
)
_SECTIONS = re.compile(
    r"\b(feats|traits|skills|(?<=racial )modifier|modifiers|languages?|sq|special qualities|gear|equipment"
    r"|possessions|ecology|environment|organization|treasure|special abilities)\b"
)
_RACIAL_MODIFIER = re.compile(rf"([+-]\d{{1,2}}) ({'|'.join(SKILLS)})(?= ?[,;]| ?$)")
_HIT_DICE = re.compile(r"\b(?:hit dice|hd)[ :=]{1,3}(\d[\dd+ ]*)")
_FEWEST_NUMBERS = 3


@dataclass
class _Text:
    lines: str
    flat: str  # The same in lower case and on one line, with every offset kept.
    figures: list[Figure]

    def named(self, name: str, start: int = 0, end: int | None = None) -> list[Figure]:
        end = len(self.flat) if end is None else end
        return [one for one in self.figures if one.name == name and start <= one.start < end]


def read_stat_block(source: str) -> Draft:
    lines, asides = split_asides(put_labels_first(to_plain_lines(source)))
    low = lower(lines)
    text, draft = _Text(lines, low.replace("\n", " "), find_figures(low)), Draft("stat block")
    start, end = read_scores(draft, low, text.figures)
    if not (end and text.named("fortitude") and "perception" in low):
        check_game(text.flat)
    if len({figure.name for figure in text.figures}) < _FEWEST_NUMBERS:
        raise RefusedError(f"I found no stat block or character in that. {WHAT_TO_SEND}")
    if landmarks := _find_printed_order(text, start):
        features, below = _read_printed(draft, text, *landmarks, scores=start), end
    elif end and PUBLISHED.search(text.flat, end):
        raise several()
    else:
        features, below = _read_typed(draft, text), 0
    heading.read_size_from_race(draft, low)
    _read_skills(draft, text, below)
    read_features(draft, _read_sections(draft, text.flat[below:], features))
    if not landmarks:
        draft.note("traits", "picked out of the sheet's free text" if draft.traits else "")
        infer_darkvision(draft, features.who)
    note_asides(draft, asides)
    return draft


def _find_printed_order(text: _Text, scores: int) -> tuple[Figure, Figure, Figure] | None:
    """Init, hp and Fort, if they come in that order above the speed and the scores."""
    end = _find_base_statistics(text, scores)
    for fort in reversed(text.named("fortitude", 0, end)):
        inits = text.named("initiative", 0, fort.start)
        hit_points = text.named("hp", inits[-1].end, fort.start) if inits else []
        if hit_points and text.named("reflex", fort.end, fort.end + 200) and not fort.in_brackets:
            # Of several saves under one Init, the first is the block's.
            first = text.named("fortitude", hit_points[0].end, fort.end)[0]
            has_speed = _SPEED.search(text.flat, first.end, end) or not _SPEED.search(text.flat)
            is_published = heading.CHALLENGE.search(text.flat, 0, inits[-1].start)
            return (inits[-1], hit_points[0], first) if has_speed or is_published else None
    return None


def _find_base_statistics(text: _Text, scores: int) -> int:
    """Where an NPC's numbers without its rage or spells start, or else where the scores do."""
    saves = text.named("fortitude", 0, scores)
    start = text.flat.find("base statistics", saves[0].end, scores) if saves else -1
    return scores if start < 0 else start


def _read_printed(
    draft: Draft, text: _Text, init: Figure, hp: Figure, fort: Figure, *, scores: int
) -> Features:
    for figure in (init, hp, fort, text.named("reflex", fort.end)[0]):
        # A forum profile's status line may disagree with the block under it.
        take(draft, [figure], rivals=text.named(figure.name, 0, init.start))
    who, kind = heading.read_printed_heading(draft, text.lines[: init.start])
    draft.put("level", _count_dice_near(text, hp))
    _read_level(draft, text, who, end=fort.start, is_printed=True)
    take(draft, _outside_brackets(text.named("perception", init.start, fort.start))[:1])
    middle = text.flat[fort.end : _find_base_statistics(text, scores)]
    speed = _SPEED.search(middle)
    speeds = _cut_speeds(middle[speed.end() :], speed) if speed else ""
    read_speeds(draft, speeds)
    defense = re.split(r"\b(?:offense|melee)\b", middle[: speed.start()] if speed else middle)[0]
    senses = re.split(r"\b(?:aura|defenses?|ac)\b", text.flat[init.start : hp.start], maxsplit=1)[0]
    kind = re.split(r"\b(?:senses|ac)\b", kind)[0]
    return _with_defenses(Features(kind, who, senses, speeds=speeds), defense, middle)


def _read_typed(draft: Draft, text: _Text) -> Features:
    draft.layout = "typed sheet"
    for name in ("initiative", "hp", "fortitude", "reflex"):
        take(draft, text.named(name))
    speeds = list(_SPEED.finditer(text.flat))
    first_number = min([text.figures[0].start, *(speed.start() for speed in speeds[:1])])
    who, kind = heading.read_typed_heading(draft, text.lines, first_number)
    draft.put("level", next(filter(None, (_count_dice_near(text, hp) for hp in text.named("hp")[:5])), None))
    _read_level(draft, text, who, end=None, is_printed=False)
    features = Features(kind, who, text.flat, speeds=_read_typed_speeds(draft, text, speeds))
    return _with_defenses(features, lower(text.lines), text.flat)


def _read_typed_speeds(draft: Draft, text: _Text, labels: list[re.Match[str]]) -> str:
    """The first land speed, with the modes that have lines of their own."""
    low = lower(text.lines)
    found = [
        (label["mode"], _cut_speeds(_END_OF_SPEEDS.split(low[label.end() :], maxsplit=1)[0], label))
        for label in labels[:10]
    ]
    land = [speeds for mode, speeds in found if not mode]
    modes = [speeds for mode, speeds in found if mode]
    modes += re.findall(r"(?m)^(?:swim|climb|fly):? \d+ ?(?:ft|feet|')", low)
    line = ", ".join([*land[:1], *modes])
    read_speeds(draft, line)
    if modes and not land:
        draft.put("speed", 30, "not listed: 30")
    firsts = [int(figure[0]) for speeds in land if (figure := re.match(r"\d{1,4}", speeds))]
    draft.note("speed", describe_others({*firsts[1:]} - {*firsts[:1], draft.numbers.get("speed")}))
    return line


def _cut_speeds(rest: str, label: re.Match[str]) -> str:
    return f"{label['mode'] or ''} {_AFTER_SPEED.split(rest[:400], maxsplit=1)[0]}".strip()


def _count_dice_near(text: _Text, hp: Figure) -> int | None:
    near = text.flat[hp.start : hp.end + 100]
    after = re.split(r"\)|\b(?:fort|melee|ranged|attack|damage|weapon)", near)[0]
    is_attached = re.match(r"[^a-z]*(?:each|current|hd|d\d)", re.sub(r"^[a-z ]+|\([a-z ]+", "", after))
    return count_hit_dice(after) if is_attached else None


def _read_level(draft: Draft, text: _Text, who: str, *, end: int | None, is_printed: bool) -> None:
    """Find the level, if the hit points did not give it."""
    if "level" not in draft.numbers and (dice := _HIT_DICE.search(lower(text.lines[:end]))):
        bare = re.fullmatch(r"\d{1,2} ?", dice[1])
        draft.put("level", int(dice[1]) if bare else count_hit_dice(dice[1]))
    if "level" not in draft.numbers:
        heading.read_class_levels(draft, who, is_printed=is_printed)
    if "level" not in draft.numbers:
        # Below that, "level 1" heads a list of spells.
        above_spells = len(text.flat[:end].partition("spell")[0])
        take(draft, _outside_brackets([one for one in text.named("level", 0, above_spells) if one.value]))


def _with_defenses(features: Features, defense: str, spells: str) -> Features:
    parts = [(label, rest.strip(": \n").partition("\n")[0]) for label, rest in _split_at(_DEFENSES, defense)]
    return features._replace(
        immunities=_join(parts, "immune", "immunity", "immunities"),
        resistances=_join(parts, "resist", "resistance", "resistances"),
        qualities=defense.strip(),
        constant_spells=" ".join(_CONSTANT.findall(spells)),
    )


def _read_skills(draft: Draft, text: _Text, start: int) -> None:
    """Read each skill from the list of skills, or else from wherever it stands."""
    is_published = bool(start and heading.CHALLENGE.search(text.flat, 0, start))
    sections = _list_sections(text, start)
    lists = [span for label, *span in sections if label == "skills"][: 1 if is_published else 5]
    descriptions = next(
        (begin for label, begin, _ in sections if start and label == "special abilities"), None
    )
    for skill in SKILLS:
        found = _outside_brackets([one for span in lists for one in text.named(skill, *span)])
        if not (is_published and lists):
            loose = _outside_brackets(text.named(skill, start if is_published else 0, descriptions))
            found = found + _keep_totals(text, loose, sections, is_listed=bool(found))
        if skill not in draft.numbers:
            take(draft, found[: 1 if is_published else None])
        elif found and found[0].value != draft.numbers[skill]:
            draft.note(skill, f"as under Senses; Skills has {found[0].value:+}")


def _list_sections(text: _Text, start: int) -> list[tuple[str, int, int]]:
    # Brackets hold workings, whose words must not be taken for headings.
    outline = BRACKETS.sub(lambda found: " " * len(found[0]), text.flat)
    headings = list(_SECTIONS.finditer(outline, start))
    ends = [*(found.start() for found in headings[1:]), len(outline)]
    sections = [(found[1], found.end(), end) for found, end in zip(headings, ends, strict=False)]
    # "Skills" can come again in a description, where no signed number follows it.
    first = next(
        (one for one in sections if one[0] == "skills" and re.search(r"\d", text.flat[one[1] : one[2]])), None
    )
    return [
        one
        for one in sections
        if one[0] != "skills" or one is first or re.search(r"[+-] ?\d", text.flat[one[1] : one[2]])
    ]


def _keep_totals(
    text: _Text, figures: list[Figure], sections: list[tuple[str, int, int]], *, is_listed: bool
) -> list[Figure]:
    """Outside the list of skills, a number may be only a trait's or an item's bonus."""
    kept = []
    for figure in figures:
        under = next((label for label, begin, end in sections if begin <= figure.start < end), "")
        opens_line = text.lines[figure.start - 1] == "\n"
        if not under or (opens_line and not is_listed and all(label != "skills" for label, *_ in sections)):
            kept.append(figure)
        elif not is_listed and (opens_line or figure.name == "perception"):
            kept.append(figure._replace(doubt=figure.doubt or "found outside the list of skills"))
    return kept


def _outside_brackets(figures: list[Figure]) -> list[Figure]:
    """What stands in brackets is a bonus for special cases."""
    return [figure for figure in figures if not figure.in_brackets]


def _read_sections(draft: Draft, below: str, features: Features) -> Features:
    statistics = below if draft.layout == "typed sheet" else below.partition("special abilities")[0]
    parts = _split_at(_SECTIONS, statistics)
    for bonus, skill in _RACIAL_MODIFIER.findall(_join(parts, "modifier", "modifiers")):
        if skill not in draft.numbers and not draft.numbers.get(f"{skill}_speed"):
            untrained, reason = draft.estimate_untrained(skill)
            draft.put(skill, untrained + int(bonus), f"{reason}, {bonus} racial")
    described = "".join(f"; {name}" for name in re.findall(r"(hold breath|ice glide) \((?:ex|su)\)", below))
    return features._replace(
        feats=_join(parts, "feats"),
        qualities=f"{features.qualities}; {_join(parts, 'sq', 'special qualities')}{described}",
        gear=_join(parts, "gear", "equipment", "possessions"),
        prose=below,
        environment=_join(_split_at(_SECTIONS, below), "environment")[:60],
    )


def _split_at(labels: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    pieces = labels.split(text)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _join(parts: list[tuple[str, str]], *labels: str) -> str:
    return "; ".join(text.strip() for label, text in parts if label in labels)
