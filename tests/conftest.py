from hypothesis import HealthCheck, settings

from tests.support.launching import fork_from_now_on
from tests.support.plugins import hide_installed_plugins

pytest_plugins = [
    "tests.support.postgres",
    "tests.support.locks",
    "tests.support.simulated_time",
    "tests.support.worlds",
]

hide_installed_plugins()
fork_from_now_on()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
