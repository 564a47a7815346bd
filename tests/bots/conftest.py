import pytest

from warroom.judge.field_marshal import FieldMarshal


@pytest.fixture(scope="module", autouse=True)
def small_effort():
    """Many tests here go through every built-in bot. This is just enough for it to choose turns."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FieldMarshal, "effort", 0.08)
        yield FieldMarshal.effort
