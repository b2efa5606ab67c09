import pytest
from hypothesis import settings

from hitdice import plugins

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the user's own campaigns and rules."""
    monkeypatch.setenv("HITDICE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("HITDICE_CAMPAIGN", raising=False)


@pytest.fixture
def own_rules(tmp_path, monkeypatch):
    """Load rule files from their text, and forget them afterwards."""
    monkeypatch.setattr(plugins, "_LOADED", {})

    def load(text):
        path = tmp_path / f"secret{len(plugins.loaded())}.py"
        path.write_text(text, "utf-8")
        plugins.load([path])

    yield load
    for path in plugins.loaded():
        plugins.unload(path)
