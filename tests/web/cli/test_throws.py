import pytest

from tests.support.command import records, run


def test_score():
    [scored] = records("score", "--rules", "zonk", 1, 1, 5, 2, 4)
    assert (scored["best"], scored["holds"][0]) == (250, {"dice": [1, 1, 5], "points": 250})
    assert records("score", "--rules", "5000", "22346") == [{"best": 0, "holds": []}]


def test_advise():
    [advice] = records("advise", "--rules", "zonk", "11234")
    assert (advice["hold"], advice["action"], advice["chance"]) == ([1], "roll", None)
    assert (round(advice["expected"], 1), round(advice["zonk_chance"], 3)) == (252.4, 0.157)
    assert records("advise", "--rules", "5000", "--unopened", "--stake", 200, 1, 2)[0]["action"] == "roll"
    assert "making 1,000 is" in run("advise", "--rules", "zonk", "--need", "1,000", "11234").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_rules_file_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "ours.toml").write_bytes('name = "Für uns"\r\nlow_straight = 2,000\r\n'.encode(encoding))
    assert records("score", "--rules", tmp_path / "ours.toml", "12345")[0]["best"] == 2000


@pytest.mark.parametrize(
    ("command", "first_line"),
    [
        ("score --rules zonk 11524", "250  1-1-5"),
        ("score --rules farkle 223466", "Farkle: nothing scores."),
        ("score --rules wimpout 11111", "Supernova! The player is out of the game."),
        ("advise --rules zonk 11234", "Hold 1 and throw on."),
        ("advise --rules zonk 11123", "Hold 1-1-1 and bank."),
        ("advise --rules zonk 22346", "Zonk: nothing scores."),
    ],
)
def test_in_words(command, first_line):
    assert run(*command.split()).stdout.splitlines()[0].strip() == first_line


@pytest.mark.parametrize(("name", "best"), [("zonk", 100), ("farkle", 700)])
def test_a_file_wins_over_a_preset_of_its_name_unless_that_is_reserved(tmp_path, monkeypatch, name, best):
    (tmp_path / name).write_text("one = 700")
    monkeypatch.chdir(tmp_path)
    assert records("score", "--rules", name, "1")[0]["best"] == best
