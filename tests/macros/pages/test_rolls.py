import pytest

from macros.errors import BuildError
from macros.pages.rolls import roll


def test_a_roll_is_a_button_whose_label_stays_text():
    button = roll("2d6>4", "<Fire>")
    assert 'data-roll="2d6&gt;4"' in button
    assert ">&lt;Fire&gt;</button>" in button


@pytest.mark.parametrize("expression", ["3d", "d6, d8", "2000d10000", ""])
def test_a_roll_that_cannot_be_made_stops_the_build(expression):
    with pytest.raises(BuildError, match="at character"):
        roll(expression)
