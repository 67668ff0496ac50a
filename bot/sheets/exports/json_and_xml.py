"""JSON and XML, parsed within limits and with names in lower case."""

import json
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from bot.rules.model.errors import RefusedError
from bot.sheets.refusals import WHAT_TO_SEND, several
from bot.sheets.values import read_number

DEEPEST = 100
# A real export of 5 MB has about half as many values or tags.
MOST_PARTS = 400_000
_PIECE = 262_144
_TOO_DEEP = f"That file is nested far deeper than any character sheet. {WHAT_TO_SEND}"


class Node:
    """A place in a JSON document. What is missing, or of the wrong type, reads as empty."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __getitem__(self, path: str) -> Node:
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    def __or__(self, other: Node) -> Node:
        return self if self else other

    @property
    def text(self) -> str:
        return str(self.value) if isinstance(self.value, str | int | float) else ""

    @property
    def word(self) -> str:
        return self.text.strip().lower()

    @property
    def number(self) -> int | None:
        return read_number(self.text)

    @property
    def keys(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    @property
    def children(self) -> list[Node]:
        return list(map(Node, self.value)) if isinstance(self.value, list) else []


def parse_json(text: str) -> Node:
    _check_parts(text, ",[{")
    # A Python hook also lets other threads run between objects.
    decoder = json.JSONDecoder(object_pairs_hook=_lower_keys, strict=False)
    try:
        value, end = decoder.raw_decode(text)
    except RecursionError:
        raise RefusedError(_TOO_DEEP) from None
    except ValueError as error:
        raise _damaged("JSON", getattr(error, "lineno", 1)) from None
    if text[end:].lstrip().startswith("{"):
        raise several()
    return Node(value)


def parse_xml(text: str) -> Element:
    _check_parts(text, "<=")
    parser = DefusedXMLParser(target=_ShallowBuilder())
    try:
        for start in range(0, len(text), _PIECE):
            piece = text[start : start + _PIECE]
            # One endless tag would be parsed in one long call.
            _check_parts(piece, "=", MOST_PARTS if "<" in piece else 1000)
            parser.feed(piece)
        root: Element = parser.close()
    except DefusedXmlException:
        raise RefusedError(
            f"That XML defines entities, which no character export does. {WHAT_TO_SEND}"
        ) from None
    except (ParseError, ValueError) as error:
        raise _damaged("XML", error.position[0] if isinstance(error, ParseError) else 1) from None
    return root


class _ShallowBuilder:
    """Builds a tree with its tags in lower case, and refuses one that is too deep."""

    def __init__(self) -> None:
        self.tree = TreeBuilder()
        self.data, self.close = self.tree.data, self.tree.close
        self.depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise RefusedError(_TOO_DEEP)
        self.tree.start(tag.lower(), attributes)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.tree.end(tag.lower())


def _lower_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    return {key.lower(): value for key, value in pairs}


def _check_parts(text: str, marks: str, most: int = MOST_PARTS) -> None:
    if sum(map(text.count, marks)) > most:
        raise RefusedError(
            f"That file has far more parts or nesting than any character sheet. {WHAT_TO_SEND}"
        )


def _damaged(language: str, line: int) -> RefusedError:
    return RefusedError(
        f"That {language} is cut short or damaged at line {line}. Export it again and attach the whole file."
    )
