import pytest

from tests.contract import check_request, has_openapi

SEND = ("POST", "/channels/1/messages")
ANSWER = ("POST", "/interactions/1/token/callback")
FOLLOW_UP = ("POST", "/webhooks/1/token")
EDIT = ("PATCH", "/webhooks/1/token/messages/@original")
SYNC = ("PUT", "/applications/1/commands")

needs_openapi = pytest.mark.skipif(not has_openapi(), reason="FLOE_SHARED names no folder with the file")


def row(*components):
    return {"components": [{"type": 1, "components": list(components)}]}


def button(custom_id="a", **fields):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id, **fields}


def menu(*values):
    return {"type": 3, "custom_id": "m", "options": [{"label": "x", "value": value} for value in values]}


def form(title):
    text_input = {"type": 4, "style": 1, "custom_id": "f"}
    label = {"type": 18, "label": "Name", "component": text_input}
    return {"type": 9, "data": {"custom_id": "f", "title": title, "components": [label]}}


def option(name="at", **fields):
    return {"type": 3, "name": name, "description": "d", **fields}


def command(*options, name="move"):
    return [{"type": 1, "name": name, "description": "d", "options": list(options)}]


def embeds(characters):
    second = {"title": "t", "footer": {"text": "f"}, "author": {"name": "a"}}
    second["fields"] = [{"name": "n", "value": "v"}]
    return {"embeds": [{"description": "x" * 4000}, {**second, "description": "x" * (characters - 4005)}]}


def long_command(characters):
    choices = [{"name": "n" * 100, "value": "v" * 100}] * 13
    options = [option(name, choices=choices) for name in "abc"]
    spare = characters - 3 * (2 + 13 * 200) - len("move" + "d" + "ed") - 100
    return command(*options, option("e", choices=[{"name": "n" * 100, "value": "v" * spare}]))


def suggestions(count=1, length=1):
    return {"type": 8, "data": {"choices": [{"name": "n", "value": "v" * length}] * count}}


def alt_text(length):
    return {"attachments": [{"id": 0, "filename": "map.png", "description": "x" * length}]}


# Each row: a route, a body at the limit, the same body just past it, and the complaint.
LIMITS = [
    (ANSWER, form("Form"), {"type": 9, "data": row({"type": 4, "custom_id": "f"})}, "deprecated"),
    (SEND, embeds(6000), embeds(6001), "6001 characters"),
    (ANSWER, {"type": 4, "data": embeds(6000)}, {"type": 4, "data": embeds(6001)}, "6001 characters"),
    (SEND, row(button("a"), button("b")), row(button("a"), button("a")), "custom_id 'a' is repeated"),
    (SEND, row(menu("a", "b")), row(menu("a", "a")), "value 'a' is repeated"),
    (SEND, {"nonce": "n" * 25}, {"nonce": "n" * 26}, "nonce"),
    (EDIT, alt_text(1024), alt_text(1025), "alt text"),
    (SYNC, command(name="gm-role"), command(name="gm role"), "valid name"),
    (SYNC, command(option("at")), command(option("At")), "valid name"),
    (SYNC, command(option("a"), option("b")), command(option("a"), option("a")), "name 'a' is repeated"),
    (SYNC, long_command(8000), long_command(8001), "8001 characters"),
    (ANSWER, suggestions(length=100), suggestions(length=101), "value over 100"),
    (
        SYNC,
        command(option(choices=[{"name": "n", "value": "v" * 100}])),
        command(option(choices=[{"name": "n", "value": "v" * 101}])),
        "value over 100",
    ),
    (
        SYNC,
        command(option("add", type=1, options=[option("a", required=True), option("b")])),
        command(option("add", type=1, options=[option("b"), option("a", required=True)])),
        "required option after",
    ),
]
SCHEMAS = [
    (SEND, {"embeds": [{"title": "x" * 256}]}, {"embeds": [{"title": "x" * 257}]}, "title"),
    (SEND, row(button(label="x" * 80)), row(button(label="x" * 81)), "label"),
    (SEND, row(button(style=4)), row(button(style=9)), "style"),
    (SEND, row(button()), row(button(type=99)), "none of the allowed kinds"),
    (SEND, {"allowed_mentions": {"users": [7]}}, {"allowed_mentions": {"users": ["x"]}}, "users"),
    (EDIT, row(*map(button, "abcde")), row(*map(button, "abcdef")), "maxItems"),
    (FOLLOW_UP, row(button("x" * 100)), row(button("x" * 101)), "webhooks"),
    (ANSWER, form("x" * 45), form("x" * 46), "title"),
    (ANSWER, suggestions(25), suggestions(26), "callback"),
    (SYNC, command(option(description="x" * 100)), command(option(description="x" * 101)), "description"),
]


@pytest.mark.parametrize(
    ("route", "allowed", "refused", "complaint"),
    LIMITS + [pytest.param(*case, marks=needs_openapi) for case in SCHEMAS],
)
def test_a_limit_is_enforced_exactly(route, allowed, refused, complaint):
    check_request(*route, allowed)
    with pytest.raises(AssertionError, match=complaint):
        check_request(*route, refused)


def test_a_file_may_weigh_ten_mebibytes():
    check_request(*SEND, {}, [("map.png", bytes(10 * 2**20))])
    with pytest.raises(AssertionError, match="over 10 MiB"):
        check_request(*SEND, {}, [("map.png", bytes(10 * 2**20 + 1))])


@pytest.mark.parametrize("text", ["→", "✓", "1", "x", ":ice:", "🧊🧊", "🇳"])
def test_only_one_real_emoji_fits_a_button(text):
    for emoji in ["🧊", "⬆️", "1️⃣", "🏊🏽‍♀️", "🇳🇴"]:
        check_request(*SEND, row(button(emoji={"name": emoji})))
    with pytest.raises(AssertionError, match="not one emoji"):
        check_request(*SEND, row(button(emoji={"name": text})))


@needs_openapi
def test_an_unknown_route_is_a_breach():
    check_request("DELETE", "/channels/1/messages/2", None)
    with pytest.raises(AssertionError, match="no such route"):
        check_request("DELETE", "/channels/1/messages", None)


def test_the_other_limits_hold_without_the_file(monkeypatch):
    monkeypatch.delenv("FLOE_SHARED", raising=False)
    assert not has_openapi()
    with pytest.raises(AssertionError, match="6001 characters"):
        check_request(*SEND, embeds(6001))
