"""What an answer had to assume reaches the reader in every format."""

from warroom.cli.output import show
from warroom.show.report import Report, Result


class Guessed(Result):
    caveats = ("The capital of <Bob>\x1b is a guess.",)

    def _report(self):
        return Report("50% to win", ["The steps"], "Rules: classic")

    def to_dict(self):
        return {}

    def to_csv(self):
        return "win\n0.5\n"


def test_caveats_stand_under_the_headline(capsys):
    show(Guessed())
    printed = capsys.readouterr()
    headline, caveat, steps, _ = printed.out.split("\n\n")
    assert (headline, steps, printed.err) == ("50% to win", "The steps", "")
    assert caveat.startswith("The capital of <Bob>")
    assert printed.out == f"{Guessed()}\n"
    page = Guessed()._repr_html_()
    assert page.index("50%") < page.index("&lt;Bob&gt;") < page.index("The steps")


def test_caveats_go_beside_a_table_and_not_in_it(capsys):
    show(Guessed(), csv=True)
    printed = capsys.readouterr()
    assert printed.out == "win\n0.5\n"
    assert printed.err.startswith("The capital of <Bob>")
    assert "\x1b" not in printed.err
