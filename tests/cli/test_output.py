import errno
import io
import sys
from types import SimpleNamespace

import pytest
import rich.console
from matplotlib.figure import Figure

import warroom
from warroom.cli import output
from warroom.show.sheet import as_csv


def test_csv_spells_out_control_characters():
    cells = ["a\x1b[2Jb", "\x9b", "\r=1", "=1", "Zoë\u200d"]
    assert as_csv([cells]) == "a\\x1b[2Jb,\\x9b,\\r=1,'=1,Zoë\u200d\n"


def test_redirected_csv_is_utf_8_under_a_windows_code_page(monkeypatch):
    file = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file, "cp1252", newline="\n"))
    output.show(SimpleNamespace(caveats=(), to_csv=lambda: "Łukasz\n"), csv=True)
    assert file.getvalue() == "Łukasz\n".encode()


@pytest.mark.parametrize("classic", [True, False])
def test_the_classic_windows_console_gets_no_colour_codes(monkeypatch, capsys, classic):
    odds = warroom.battle(3, 1)
    for name in ("NO_COLOR", "FORCE_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: classic)
    output.show(odds)
    assert ("\x1b[" in capsys.readouterr().out) != classic


@pytest.mark.parametrize(("code", "kind"), [(errno.EINVAL, BrokenPipeError), (errno.EIO, OSError)])
def test_einval_is_a_closed_pipe(monkeypatch, code, kind):
    def fail(text):
        raise OSError(code, "failed")

    monkeypatch.setattr(sys, "stdout", SimpleNamespace(encoding="utf-8", write=fail))
    with pytest.raises(OSError) as caught:
        output.write("text")
    assert caught.type is kind


def test_every_plot_draws_on_the_axes_given():
    figure = Figure()
    axes = figure.subplots(1, 3)
    odds = warroom.battle(9, 5)
    for result, ax in zip((odds, odds.survivors, warroom.win_table(9, 9)), axes, strict=True):
        assert result.plot(ax=ax) is figure
        assert ax.has_data() and ax.get_title()
    assert sum(bar.get_height() for bar in axes[0].patches) == pytest.approx(1)
    with pytest.raises(warroom.InputError, match="one Matplotlib Axes"):
        odds.plot(ax=axes)
