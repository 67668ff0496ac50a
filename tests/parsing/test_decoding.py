import pytest

from bot.parsing.decoding import decode_text

WESTERN = ["Ø", "Zoë’s sled – Swim –1", "Ægir\rStr 12", '<?xml version="1.0" encoding="utf-16"?><é/>']


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "雪女", "Мирослава", "Ã©", "🧊"])
def test_valid_utf_8_is_never_taken_for_something_else(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("data", [b"Str 12 \x81", "Str 12".encode("utf-16") + b"x"])
def test_damaged_text_does_not_raise(data):
    assert "12" in decode_text(data).replace("\0", "")
