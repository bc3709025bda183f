from dataclasses import replace

import pytest

from scorer import FARKLE, ZONK


@pytest.mark.in_memory
def test_house_rules_of_another_name_do_not_take_a_presets_place(dashboard):
    dashboard.table.rulebooks.save(replace(ZONK, name="Ours"))
    assert dashboard.table.rulebooks.called("farkle") == FARKLE
