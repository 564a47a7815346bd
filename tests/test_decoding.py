"""Names come out of a file as they went in."""

import base64
import random

import pytest

from warroom import InputError, load_bot, load_map, load_position
from warroom.match.offer import Offer
from warroom.reading import decode

CHINESE = [family + own for family in "王李张刘陈杨黄赵吴周" for own in "伟芳娜敏静洋强磊军杰"]
WESTERN = [
    *("René", "Hélène", "Jérôme", "Anaïs", "Maëlys", "Cœur", "Jürgen", "Weiß", "Núñez", "Óscar"),
    *("Conceição", "Niccolò", "Søren", "Åse", "Guðrún", "Ýr", "Ø", "O’Neil", "Šime"),
]
OTHERS = ["Michał", "Małgorzata", "Jiří", "Иван", "я", "Ayşe", "Çağla", "🙂"]
LUX = """<?xml version="1.0" encoding="{}"?>
<luxboard><continent><continentname>A & B</continentname><bonus>3</bonus>
<country><id>0</id><name>{}</name><adjoining>1</adjoining></country>
<country><id>1</id><name>Harbour</name><adjoining>0</adjoining></country>
</continent></luxboard>"""


def sheets(name):
    pick = random.Random(name).choice
    yield f"Siam,{name},9\n"
    yield f"territory;armies;owner\nPeru;2;Bob\nBrazil;10;{name}"
    yield "".join(f"{t},{pick([name, 'Bob'])},{pick('123')}\n" for t in load_map().territories)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_always_read_right(encoding):
    for name in (*CHINESE, *WESTERN, *OTHERS):
        for text in sheets(name):
            assert decode(text.encode(encoding)) == text


def test_windows_1252_is_always_read_right():
    for name in WESTERN:
        for text in sheets(name):
            assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["", "a", "é", "洋", "a\x1b", "GIF89a,é", "BM,Ann,9"])
def test_the_shortest_utf_8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "# a note\n" * 50_000 + "Siam,René,9\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "encoding"), [("Michał", "cp1250"), ("Иван", "cp1251"), ("Ayşe", "cp1254")]
)
def test_another_code_page_opens_and_its_names_get_advice(tmp_path, name, encoding):
    path = tmp_path / "board.csv"
    path.write_text(f"territory;owner;armies\nBrazil;{name};10\nPeru;Bob;2\n", encoding)
    position = load_position(path)
    assert position.armies[position.map.find("Brazil")] == 10
    with pytest.raises(InputError, match="saving the file as UTF-8"):
        position.find_player(name)
    with pytest.raises(InputError, match=r"Did you mean 'Bob'\?$"):
        position.find_player("Bobb")


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("windows-1250", "cp1250", "Łódź"),
        ("windows-1251", "cp1251", "Урал"),
        ("ISO-8859-9", "iso8859-9", "Muğla"),
        ("windows-1250", "utf-8", "Łódź"),
        ("UTF-8", "utf-16", "Łódź"),
        ("UTF-8", "cp1252", "Orléans"),
    ],
)
def test_xml_may_declare_its_encoding(tmp_path, declared, encoding, name):
    data = LUX.format(declared, name).encode(encoding)
    (tmp_path / "isles.luxb").write_bytes(data)
    uploaded = Offer().map({"name": "isles.luxb", "data": base64.b64encode(data).decode()})
    for board in (load_map(tmp_path / "isles.luxb"), uploaded):
        assert (board.territories, board.continents[0].name) == ((name, "Harbour"), "A & B")


@pytest.mark.parametrize("declared", ["Shift_JIS", "no-such-thing"])
def test_xml_in_an_encoding_that_its_parser_lacks(tmp_path, declared):
    (tmp_path / "isles.luxb").write_bytes(LUX.format(declared, "東京").encode("shift_jis"))
    with pytest.raises(InputError, match=r"line 1: .*Save it as UTF-8"):
        load_map(tmp_path / "isles.luxb")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_a_python_bot_may_declare_its_encoding(tmp_path, encoding):
    source = "# coding: cp1251\nimport warroom\nclass Own(warroom.Bot):\n    word = 'Иван'\n"
    (tmp_path / "own.py").write_text(source, encoding)
    assert load_bot(tmp_path / "own.py").word == "Иван"
