"""Discord's Markdown as HTML. Any HTML in the text comes out as text."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_DISCORD_MARKUP = re.compile(
    r"<(?P<sign>[@#])[!&]?(?P<id>\d{1,20})>"
    r"|<t:(?P<time>-?\d{1,12})(?::(?P<style>[tTdDfFR]))?>"
    r"|^-# (?P<small>.+)",
    re.MULTILINE,
)


def to_html(text: str | None, names: Mapping[int, str]) -> str:
    """`names` has the users, roles and channels that may be mentioned."""
    html: str = _MARKDOWN.render(text or "", {"names": names})
    return html


def _discord_markup(state: StateInline, silent: bool) -> bool:
    found = _DISCORD_MARKUP.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found["id"]:
        name = state.env["names"].get(int(found["id"]), "unknown")
        html = f'<span class="mention">{found["sign"]}{escape(name)}</span>'
    elif found["time"]:
        html = f'<time data-at="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    else:
        html = f"<small>{state.md.renderInline(found['small'].replace('-# ', r'-\# '), state.env)}</small>"
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = found.end()
    return True


_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    [
        "backticks",
        "blockquote",
        "emphasis",
        "escape",
        "fence",
        "heading",
        "link",
        "list",
        "newline",
        "strikethrough",
    ]
)
_MARKDOWN.inline.ruler.push("discord", _discord_markup)
