import pytest

from bot.maps import text_map
from bot.maps.text_reading import read_text_map
from bot.rules.model.errors import RefusedError
from bot.rules.world.visibility import gm_sight
from tests.maps.scenes import STREAM, drawn

SAVINGS = {
    "plain": STREAM.encode(),
    "Notepad": STREAM.replace("\n", "\r\n").encode("utf-16"),
    "marked": STREAM.rstrip().encode("utf-8-sig"),
    "old Mac": STREAM.replace("\n", "\r").encode(),
    "double-spaced": STREAM.replace("\n", "\r\r\n").encode(),
    "padded": ("\n\n" + STREAM).replace("\n", " \t\n  ").encode(),
    "fenced": f"```text\n{STREAM}```\n".encode(),
    "with notes": f"{STREAM}\nThe ford, café side\n= shore\n".encode("cp1252"),
    "no blank line": f"{STREAM}First square: A1.\n".encode(),
}


@pytest.mark.parametrize("data", SAVINGS.values(), ids=SAVINGS)
def test_rows_are_read_however_they_were_saved(data):
    assert text_map(gm_sight(*drawn(data))).split("\n\n")[0] == STREAM.rstrip()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n=33=\n=3=\n=33=", "line 3, column 4: this row has 3 squares, not 4"),
        ("=333=\n=33=\n=33=", "line 1, column 5"),
        ("=33=\n\n  =39=", "line 3, column 5: '9'"),
        ("=3 3=", "line 1, column 3: ' '"),
        ("=??=", "line 1, column 2: '\\?'"),
        ("", "no ice"),
        ("==~~", "no ice"),
        ("3" * 201, "200 squares"),
        ("3\n" * 201, "200 squares"),
    ],
)
def test_a_fault_is_named_with_its_place(text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_text_map(text.encode())
