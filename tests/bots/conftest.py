import pytest

from warroom.judge.field_marshal import FieldMarshal


@pytest.fixture(scope="module", autouse=True)
def small_effort():
    """Many tests here go through every bot. With this it chooses on small maps and in duels."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FieldMarshal, "effort", 0.08)
        yield FieldMarshal.effort
