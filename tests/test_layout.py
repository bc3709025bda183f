"""What docs/architecture.md says of the files is so."""

import re

from tests.support.running import ROOT

PACKAGES = ("scorer", "vision", "web")
GUIDE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def folders_with(pattern, under):
    return {file.parent.relative_to(under) for name in PACKAGES for file in (under / name).rglob(pattern)}


def test_each_folder_of_tests_is_one_of_the_source():
    tested = folders_with("test_*.py", ROOT / "tests")
    assert len(tested) > len(PACKAGES)
    assert tested <= folders_with("*.py", ROOT)


def test_each_folder_of_templates_and_scripts_is_a_screen():
    def names(folder):
        return {each.name for each in (ROOT / "web" / folder).iterdir()}

    assert names("templates") <= names("pages")
    assert names("static") - names("pages") == {"outbox", "vendor"}


def test_each_file_that_the_guide_names_exists():
    named = set(re.findall(r"`([\w./-]+(?:/|\.py|\.js|\.html|\.json|\.mkv))`", GUIDE)) - {"screenshots/"}
    paths = [each for name in (*PACKAGES, "tests") for each in (ROOT / name).rglob("*")]
    assert len(named) > 30
    assert [name for name in named if not any(path.match(name.replace("NAME", "*")) for path in paths)] == []
