"""The top of a sheet: name, race and classes, size and type."""

import re

from bot.sheets.draft import Draft
from bot.sheets.text.labels import find_figures
from bot.sheets.text.markup import SPOILER_END, lower
from bot.sheets.values import SIZES, read_size

_ALIGNMENT = (
    r"(?:(?:lawful|chaotic|neutral|true) )?(?:good|evil|neutral)"
    r"|[lnc][gne]|t?n|(?:any|no) alignment|unaligned"
)
_TYPES = "aberration|animal|construct|dragon|fey|humanoid|magical|monstrous|ooze|outsider|plant|undead|vermin"
_SMALL_RACES = "halfling|gnome|goblin|kobold|ratfolk|wayang|svirfneblin|grippli"
_RACES = f"human|dwarf|elf|half.elf|half.orc|orc|aasimar|tiefling|{_SMALL_RACES}"
_CLASSES = (
    "alchemist|antipaladin|arcanist|barbarian|bard|bloodrager|brawler|cavalier|cleric|druid|fighter|gunslinger"
    "|hunter|inquisitor|investigator|kineticist|magus|medium|mesmerist|monk|ninja|occultist|oracle|paladin"
    "|psychic|ranger|rogue|samurai|shaman|shifter|skald|slayer|sorcerer|spiritualist|summoner|swashbuckler"
    "|vigilante|warpriest|witch|wizard|adept|aristocrat|commoner|expert|warrior"
)
# From the surest sign of the line to the weakest.
_SIZE_LINES = [
    re.compile(rf"\b(?:{_ALIGNMENT}),? ({SIZES})\b"),
    re.compile(rf"\b({SIZES}) (?=(?:{_TYPES}|{_RACES}|male|female)\b)"),
    re.compile(rf"\bsize[\s:=-]{{1,3}}({SIZES}|med|[sml])\b"),
]
# A PDF copy can lose the gap before it, as in "WolfCR 1".
CHALLENGE = re.compile(r"cr(?::? ?\d|:? [?-])")
_NOT_A_CLASS = re.compile(rf"(?:cr|mr|xp):? ?[\d/,]+|\b(?:{_ALIGNMENT}) (?:{SIZES})\b")
_AFTER_NAME = re.compile(r"\b(?:xp:? \d|source\b|(?:fe)?male\b)")
_CLASS_LEVEL = re.compile(r"[a-z)] (\d{1,2})(?= ?[/;,(]| ?$)")
_KNOWN_CLASS_LEVEL = re.compile(rf"\b(?:{_CLASSES})(?: \([^()]{{1,40}}\))?[ /]\(?(\d{{1,2}})(?![\w+-]|/day)")
_LABELLED_NAME = re.compile(
    r"^(?:character(?: name)?|(?:full )?name)(?: ?[:=-] ?|(?<=name)\s+)(\S.*?)(?:,? \w+:.*)?$", re.M | re.I
)
_ABOUT = re.compile(r"^(?i:about) (?!(?i:me|the|this|my)\b)([^\sa-z\d].{0,50}?):?$", re.MULTILINE)
_DESCRIPTION = rf"(?:(?:fe)?male|{_RACES}|{_CLASSES}|{_ALIGNMENT}|{SIZES}|level \d+)\b"
_NOT_A_NAME = re.compile(
    r"(?:xp|source|male|female)\b|[^a-z?]*$|.*[a-z)] \d{1,2}(?: \(.*\))?$|.*:|.*\w{4}[.!]$|(?:\S+ ){7}"
    r"|(?>(?:defen[sc]es?|offen[sc]e|stat(?:istic)?s|crunch|race|gender|class(?:es)?|levels?|size|age|alignment"
    r"|abilit(?:y|ies)|scores|attributes|saves|skills|combat|background|appearance|description|character|sheet"
    rf"|special|profile|about|basics|general|info|pathfinder|{_TYPES}|{_DESCRIPTION})\b\W*)++$"
)
_TRAILING_DESCRIPTION = re.compile(rf"(?:,| -| \(|(?= (?:fe)?male\b)) ?(?={_DESCRIPTION})")


def find_last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """Chatter comes above a block, so the last match before a later landmark is the block's own."""
    return next(reversed(list(pattern.finditer(text))), None)


def read_printed_heading(draft: Draft, lines: str) -> tuple[str, str]:
    """Read the name and size from the text above Init; return its race and classes, and its type."""
    head = lower(lines).replace("\n", " ")
    size_line = next(filter(None, (find_last(pattern, head) for pattern in _SIZE_LINES)), None)
    if size_line:
        draft.size = read_size(size_line[1])
    start, end = size_line.span() if size_line else (len(head), len(head))
    challenge = find_last(CHALLENGE, head[:start])
    if challenge and start - challenge.start() < 400:
        name_end = challenge.start()
        _read_name_before(draft, lines[:name_end], is_one_line="\n" not in lines[:start], is_sure=True)
    elif "\n" in lines[:start]:
        above = lines[:start].rpartition("\n")[0]
        _read_name_among(draft, above, above.split("\n")[:-12:-1])
        name_end = above.rfind(draft.name) + len(draft.name) if draft.name else 0
    else:
        name_end = after.start() if (after := _AFTER_NAME.search(head, 0, start)) else start
        _read_name_before(draft, lines[:name_end], is_one_line=True, is_sure=False)
    return head[name_end:], head[end:]


def read_typed_heading(draft: Draft, lines: str, first_number: int) -> tuple[str, str]:
    """Like `read_printed_heading`, but the name, classes and size may be anywhere."""
    low = lower(lines)
    head = lines[:first_number]
    if CHALLENGE.search(low, 0, first_number) or "\n" not in lines.strip():
        who, _ = read_printed_heading(draft, head)
    else:
        _read_name_among(draft, lines, head.split("\n")[:-1], says_which=True)
        who = next((row for row in low.split("\n") if _KNOWN_CLASS_LEVEL.search(row)), "")
    size_line = next(filter(None, (pattern.search(low) for pattern in _SIZE_LINES)), None)
    draft.size = read_size(size_line[1]) if size_line else None
    return who, low[size_line.end() :].partition("\n")[0][:100] if size_line else ""


def read_size_from_race(draft: Draft, low: str) -> None:
    if (
        draft.size is None
        and (race := re.search(rf"\b(?:{_RACES})\b", low))
        and race[0] in _SMALL_RACES.split("|")
    ):
        draft.size = read_size("small")
        draft.note("size", f"not listed: Small, as a {race[0]}")


def read_class_levels(draft: Draft, who: str, *, is_printed: bool) -> None:
    levels = (_CLASS_LEVEL if is_printed else _KNOWN_CLASS_LEVEL).findall(_NOT_A_CLASS.sub(";", who))
    total = sum(map(int, levels)) or None
    draft.put("level", total, "the sum of its class levels" if len(levels) > 1 else "")


def _read_name_before(draft: Draft, lines: str, *, is_one_line: bool, is_sure: bool) -> None:
    line = lines.rstrip(" \n,(-").rpartition("\n")[2]
    # On a single line, only punctuation parts the name from chatter before it.
    name = re.split(r"[:!?] |(?<=\w{4})\. ", line)[-1] if is_one_line else line
    draft.name = name.strip(" =->•").removeprefix("Name: ").removeprefix("About ")
    if is_one_line and (draft.name != line or not is_sure):
        draft.note("name", "picked out of a single line")


def _read_name_among(draft: Draft, lines: str, rows: list[str], *, says_which: bool = False) -> None:
    """A name that is labelled as one, or else the first of the rows that is no heading, class or prose."""
    if labelled := _LABELLED_NAME.search(lines) or _ABOUT.search(lines):
        draft.name = _trim_name(labelled[1])
        return
    names = [name for name in map(_trim_name, rows) if _could_be_name(name)]
    # With nothing better, a monster's name may be only its race and class.
    kinds = [row for row in rows[:3] if re.fullmatch(rf"(?i)(?:{_RACES})(?: (?:{_CLASSES}))?", row)]
    draft.name = next(iter(names or kinds), "")
    if names and says_which and len(set(names)) > 1:
        draft.note("name", "the first of several lines that could be it")


def _trim_name(row: str) -> str:
    description = _TRAILING_DESCRIPTION.search(lower(row[:200]))
    return row[: description.start() if description else 200].strip(" =->•")


def _could_be_name(row: str) -> bool:
    is_sentence = sum(word.islower() for word in row.split()) > 3
    low = lower(row)
    return not (is_sentence or row == SPOILER_END or _NOT_A_NAME.match(low) or find_figures(low))
