import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own campaigns and rules."""
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("HITDICE_CAMPAIGN", raising=False)
