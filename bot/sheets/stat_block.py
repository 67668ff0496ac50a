"""Paizo's stat block, as books, websites, Hero Lab and Pathbuilder print it.

Line ends cannot be trusted: a PDF adds them and a slash option removes them. So the block is read as one
line, outwards from its ability scores, and each number is looked for only in the part where it belongs.
"""

import re

from bot.sheets.draft import ABILITIES, SKILLS, Draft
from bot.sheets.features import Features, read_features
from bot.sheets.phrases import SIGNED, count_hit_dice, to_int
from bot.sheets.plain_text import LAYOUT, isolate_block
from bot.sheets.refusals import check_game, incomplete
from bot.sheets.speeds import read_speeds
from bot.sheets.stat_block_head import find_last, read_class_levels, read_head

_BONUS = rf"[ :]{{0,3}}({SIGNED})"
_ASIDE = r"(?: ?\([^()]{0,200}\))?[ ,;.]{0,3}"
_SAVES = re.compile(rf"fort(?:itude)?{_BONUS}{_ASIDE}ref(?:lex)?{_BONUS}{_ASIDE}will")
_HP = re.compile(
    r"(?:hp(?<![a-z]hp)(?<!current hp)|hit points)[ :]{0,3}(-?\d{1,9}(?:,\d{3})?)(?![\dd])"
    r"(?: ?(?:/|of) ?(\d{1,9}))?"
)
_INIT = re.compile(rf"init(?:iative)?{_BONUS}")
_SPEED = re.compile(r"(?:speed|spd)[ :]{0,3}(?=\d|walk|land|swim|fly|climb|burrow)")
_AFTER_SPEED = re.compile(
    r"\b(?:melee|ranged|space|reach|special|spell|tactics|statistics|during|before|init|hp|fort|skills)|--"
)
_CONSTANT = re.compile(r"constant ?[-:](.{0,400}?)(?:at will|\d/|spells|statistics|tactics|$)")
_DEFENSES = re.compile(
    r"\b(defensive|dr|immun(?:e|ity|ities)|resist(?:ances?)?|sr|weak|vulnerab)(?:\b|ness|il|le)"
)
_STATISTICS = re.compile(
    r"\b(feats|traits|skills|modifiers?|languages?|sq|special qualities|gear|equipment|possessions"
    r"|ecology|environment|organization|treasure|special abilities)\b"
)
_SKILL = re.compile(rf"\b({'|'.join(SKILLS)}){_BONUS}(?!\d| ?(?:ft|feet))")
_IN_ARMOR = re.compile(rf"\b({'|'.join(SKILLS)})[ :]{{0,3}}{SIGNED} ?\(({SIGNED}) (?:in|with) armou?r\)")
_NEXT_CREATURE = re.compile(r"cr:? ?\d.{0,100}xp")
_RACIAL_MODIFIER = re.compile(rf"([+-]\d{{1,2}}) ({'|'.join(SKILLS)})(?= ?[,;]| ?$)")


def read_stat_block(text: str) -> Draft:
    lines, block, scores = isolate_block(text)
    draft = Draft(LAYOUT)
    _read_scores(draft, scores)
    upper = _drop_base_statistics(block[: scores.start()])
    below = block[scores.end() :]
    if saves := find_last(_SAVES, upper):
        hp_start = _read_hit_points(draft, upper[: saves.start()])
        features = _read_middle(draft, upper[saves.end() :], _read_top(draft, lines, upper[:hp_start]))
    elif saves := _SAVES.search(_NEXT_CREATURE.split(below, maxsplit=1)[0]):
        features = _read_in_any_order(draft, lines, upper, below)
    else:
        check_game(block)
        raise incomplete(LAYOUT, "line of saves (Fort, Ref, Will)")
    draft.put("fortitude", to_int(saves[1]))
    draft.put("reflex", to_int(saves[2]))
    read_features(draft, _read_bottom(draft, below, features))
    if "perception" not in block:
        check_game(block)
    return draft


def _read_in_any_order(draft: Draft, lines: str, above: str, below: str) -> Features:
    """A sheet that a player typed, with the scores near the top."""
    whole = f"{above}; {below}"
    _read_hit_points(draft, _INIT.sub("", whole))
    first_number = _HP.search(above) or _SPEED.search(above)
    features = _read_top(draft, lines, above[: first_number.start()] if first_number else above)
    draft.put("initiative", to_int(init[1]) if (init := _INIT.search(whole)) else None)
    # Its line ends can be trusted, and only they show where the speeds stop.
    return _read_middle(draft, lines.lower().replace("\n", " -- "), features._replace(senses=whole))


def _drop_base_statistics(upper: str) -> str:
    """They repeat some of an NPC's numbers as they are without its rage or spells."""
    saves = _SAVES.search(upper)
    start = upper.find("base statistics", saves.end()) if saves else -1
    return upper if start < 0 else upper[:start]


def _read_scores(draft: Draft, scores: re.Match[str]) -> None:
    for ability, printed in zip(ABILITIES, scores.groups(), strict=True):
        # Hero Lab prints 14/16 for a score that an item raises.
        is_pair = "/" in printed and printed != "n/a"
        draft.put_score(ability, printed.partition("/")[2] if is_pair else printed)
        draft.note_score(ability, f"the second figure of {printed}" if is_pair else "")


def _read_hit_points(draft: Draft, text: str) -> int:
    """Return where they start. Any above Init are chatter, and any after the first are temporary."""
    init = find_last(_INIT, text)
    hp = (_HP.search(text, init.end()) if init else None) or find_last(_HP, text)
    if not hp:
        raise incomplete(LAYOUT, "hit points")
    if hp[2]:
        draft.put("hp", max(to_int(hp[1]), int(hp[2])), f"the larger of {hp[1]} and {hp[2]}")
    else:
        draft.put("hp", to_int(hp[1]))
    draft.put("level", count_hit_dice(text[hp.end() :].partition(")")[0]))
    return hp.start()


def _read_top(draft: Draft, lines: str, top: str) -> Features:
    init = find_last(_INIT, top)
    draft.put("initiative", to_int(init[1]) if init else None)
    end = init.start() if init else len(top)
    who, kind = read_head(draft, lines, top[:end])
    if "level" not in draft.numbers:
        read_class_levels(draft, who)
    senses = re.split(r"\b(?:aura|defenses?|ac)\b", top[end:] or kind, maxsplit=1)[0]
    draft.put("perception", _list_skills(senses).get("perception"))
    return Features(kind=re.split(r"\b(?:senses|ac)\b", kind)[0], who=who, senses=senses)


def _read_middle(draft: Draft, middle: str, features: Features) -> Features:
    speed = _SPEED.search(middle)
    speeds = _AFTER_SPEED.split(middle[speed.end() :], maxsplit=1)[0] if speed else ""
    read_speeds(draft, speeds)
    defense = re.split(r"\b(?:offense|melee)\b", middle[: speed.start()] if speed else middle)[0]
    parts = _split_at(_DEFENSES, defense)
    return features._replace(
        immunities=_join(parts, "immune", "immunity", "immunities"),
        resistances=_join(parts, "resist", "resistance", "resistances"),
        qualities=defense.strip(),
        speeds=speeds,
        constant_spells=" ".join(_CONSTANT.findall(middle)),
    )


def _read_bottom(draft: Draft, bottom: str, features: Features) -> Features:
    statistics = bottom.partition("special abilities")[0]
    parts = _split_at(_STATISTICS, statistics)
    # The word can come again in a description below.
    skills = next((text for label, text in parts if label == "skills" and re.search(r"\d", text)), "")
    _read_skills(draft, _list_skills(skills or statistics))
    for skill, total in _IN_ARMOR.findall(skills or statistics):
        draft.put(skill, to_int(total), "the total in armor")
    for bonus, skill in _RACIAL_MODIFIER.findall(_join(parts, "modifier", "modifiers")):
        if skill not in draft.numbers and not draft.numbers.get(f"{skill}_speed"):
            untrained, reason = draft.estimate_untrained(skill)
            draft.put(skill, untrained + int(bonus), f"{reason}, {bonus} racial")
    described = "".join(f"; {name}" for name in re.findall(r"(hold breath|ice glide) \((?:ex|su)\)", bottom))
    return features._replace(
        feats=_join(parts, "feats"),
        qualities=f"{features.qualities}; {_join(parts, 'sq', 'special qualities')}{described}",
        gear=_join(parts, "gear", "equipment", "possessions"),
        prose=bottom,
        environment=_join(_split_at(_STATISTICS, bottom), "environment")[:60],
    )


def _read_skills(draft: Draft, totals: dict[str, int]) -> None:
    for skill, total in totals.items():
        if draft.numbers.setdefault(skill, total) != total:
            draft.note(skill, f"as under Senses; Skills has {total:+}")


def _list_skills(text: str) -> dict[str, int]:
    """What stands in brackets is a bonus for special cases."""
    found = _SKILL.findall(re.sub(r"\([^()]*\)", "", text))
    return {skill: to_int(total) for skill, total in reversed(found)}


def _split_at(labels: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    pieces = labels.split(text)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def _join(parts: list[tuple[str, str]], *labels: str) -> str:
    return "; ".join(text.strip() for label, text in parts if label in labels)
