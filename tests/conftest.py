import gc

import pytest
from hypothesis import settings

from hitdice import plugins

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--browser", default="chromium", choices=("chromium", "firefox", "webkit"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        for mark in item.iter_markers("not_in"):
            if config.getoption("browser") in mark.args:
                item.add_marker(pytest.mark.skip(reason=mark.kwargs["reason"]))


def pytest_runtest_logfinish():
    # Each simulation starts with a full collection, which need not search what earlier tests kept.
    gc.collect()
    gc.freeze()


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
