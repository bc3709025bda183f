import pytest

from scorer import Malformed
from web.formats.rules_files import rules_from_file


def test_a_rules_file_may_have_64_kb_and_no_more():
    longest = b"target = 3000  #".ljust(64_000)
    assert rules_from_file(longest, "ours.toml")[0].target == 3000
    with pytest.raises(Malformed, match="at most 64 kB"):
        rules_from_file(longest + b" ", "ours.toml")
