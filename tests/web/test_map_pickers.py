"""Picking a map's files on the pages."""

import pytest
from drawn_maps import domination_files, zipped
from pages import PHONE
from playwright.sync_api import expect
from test_editor import land
from test_setup_page import file, post, started

from warroom.maps.files import read_uploads

FILES = domination_files()
WHOLE = read_uploads(FILES)
LACKING = "The picture 'mask.gif' was not given."


def pick(page, label, files):
    page.get_by_label(label).set_input_files([file(name, data) for name, data in files.items()])


def test_the_form_says_what_a_map_lacks_and_takes_it_later(visit, server):
    page = visit(f"{server.url}/play", PHONE)
    pick(page, "Load a map", {"land.map": FILES["land.map"]})
    expect(page.get_by_text(LACKING)).to_be_visible()
    pick(page, "Add its cards or picture", {"mask.gif": FILES["mask.gif"]})
    assert started(page, server)["map"] == WHOLE.to_dict()


def test_the_real_board_takes_a_zip_and_does_without_a_huge_picture(visit, server, tmp_path):
    page = visit(f"{server.url}/play?edit", PHONE)
    page.get_by_text("Map, rules and modes").click()
    for name, data in (FILES | {"mask.gif": bytes(10_000_001)}).items():
        (tmp_path / name).write_bytes(data)
    page.get_by_label("Load a map").set_input_files([tmp_path / name for name in FILES])
    note = page.get_by_text("mask.gif is left out, as it is past the limit")
    expect(note).to_contain_text(LACKING)
    land(page, "Isle").wait_for()
    with page.expect_response("**/editor/setting") as asked:
        pick(page, "Load a map", {"land.zip": zipped(FILES)})
    assert asked.value.request.post_data_json["map"] == WHOLE.to_dict()
    expect(page.get_by_text(LACKING)).to_have_count(0)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ("land.map", "must be a list"),
        ([{"name": "a.map"}], "The data must be text"),
        ([{"name": "a.map", "data": "?"}], "did not arrive whole"),
        ([{"name": "a.map", "data": ""}] * 1001, "limit of 1,000 files"),
    ],
)
def test_a_malformed_request_gets_a_message(server, files, cause):
    status, refusal = post(server, "maps/read", {"files": files})
    assert (status // 100, cause in refusal["detail"]) == (4, True)
