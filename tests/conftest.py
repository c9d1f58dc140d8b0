import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.launching import fork_from_now_on
from tests.support.plugins import hide_installed_plugins

pytest_plugins = [
    "tests.support.postgres",
    "tests.support.locks",
    "tests.support.simulated_time",
    "tests.support.worlds",
]

# These wait on the real clock. They start first, so that other tests fill their waits.
_FIRST = ("tests/faults/", "tests/operator/", "tests/e2e/processes/", "tests/adapters/")

hide_installed_plugins()
fork_from_now_on()
# As in `paizhuo run`. OpenBLAS's other threads would spin on cores that other tests need.
gc.set_threshold(10_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell starts a background job deaf to Ctrl-C, and every process of a test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in _FIRST])


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk the libraries and all the tests


@pytest.fixture(scope="session", autouse=True)
def no_user_folders(tmp_path_factory):
    """Keeps the developer's own settings and database out of every test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("user")))
        yield
