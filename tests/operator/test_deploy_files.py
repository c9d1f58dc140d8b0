"""Static checks: nothing here starts Docker or systemd."""

import configparser
import json
import re
import tomllib
from string import Template
from urllib.parse import urlsplit

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from adapters.cli import commands
from adapters.config.settings import Settings
from bot.monitoring.metrics import REGISTRY
from bot.store.database import Database
from tests.support.installing import dependencies_of
from tests.support.shared import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


PYPROJECT = tomllib.loads(read("pyproject.toml"))
PROJECT = PYPROJECT["project"]


def instructions(name):
    return re.findall(rf"^{name} (.*)", read("Dockerfile").replace("\\\n", ""), re.M)


def is_command(program, subcommand):
    module = ROOT.joinpath(*commands.__name__.split("."), f"{subcommand}.py")
    return program in PROJECT["scripts"] and module.exists()


@pytest.fixture
def services():
    filled = re.sub(r"(\$\{\w+):[?-][^}]*", r"\1", read("compose.yaml"))
    given = {"POSTGRES_PASSWORD": "abc123", "PLUGINS": "", "WEB_URL": "https://cards.example.org"}
    return yaml.safe_load(Template(filled).substitute(given))["services"]


def test_the_image_is_built_from_all_that_the_package_needs_and_no_secret():
    copied = {path for line in instructions("COPY") for path in line.split()[:-1]}
    copied -= {"--from=build", "/opt/paizhuo"}
    packages = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert copied == {*packages, PROJECT["readme"], "pyproject.toml", "constraints.txt", "LICENSE"}
    rules = [line for line in read(".dockerignore").splitlines() if not line.startswith("#")]
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == copied


def test_the_image_runs_the_host_unprivileged_where_sigterm_reaches_it():
    (version,) = {re.match(r"python:([\d.]+)", base)[1] for base in instructions("FROM")}
    assert version in SpecifierSet(PROJECT["requires-python"])
    assert is_command(*json.loads(*instructions("ENTRYPOINT")), *json.loads(*instructions("CMD")))
    assert int(*instructions("USER")) > 0
    assert f"XDG_DATA_HOME={instructions('VOLUME')[0]}" in instructions("ENV")[0].split()


def test_compose_points_the_host_at_its_database_and_its_health_check_at_the_host(services):
    host = services["paizhuo"]
    given = {name.lower(): value for name, value in host["environment"].items()}
    assert given.keys() <= Settings.model_fields.keys()
    settings = Settings.model_validate(given)
    url = urlsplit(settings.database_url)
    assert services[url.hostname]["environment"] == {
        "POSTGRES_USER": url.username,
        "POSTGRES_PASSWORD": url.password,
        "POSTGRES_DB": url.path[1:],
    }
    assert host["depends_on"][url.hostname] == {"condition": "service_healthy"}
    assert '("{}", {})'.format(*settings.monitor_listen) in host["healthcheck"]["test"][-1]


def test_compose_keeps_data_in_volumes_and_publishes_no_port_unasked(services):
    mounted = {volume.split(":")[0] for each in services.values() for volume in each["volumes"]}
    assert mounted == yaml.safe_load(read("compose.yaml"))["volumes"].keys()
    assert not any("ports" in each for each in services.values() if "profiles" not in each)


def test_compose_s_proxy_leads_from_the_page_s_address_to_where_the_host_listens(services):
    listen = Settings(web_listen=services["paizhuo"]["environment"]["WEB_LISTEN"]).web_listen
    leads = ["--from", "https://cards.example.org", "--to", f"paizhuo:{listen.port}"]
    assert services["caddy"]["command"][2:] == leads and listen.host == "0.0.0.0"


def test_compose_s_backups_land_on_a_volume(services, monkeypatch):
    host = services["paizhuo"]
    for assignment in instructions("ENV")[0].split()[1:]:
        monkeypatch.setenv(*assignment.split("="))
    folder = Database(host["environment"]["DATABASE_URL"]).backups.path
    assert any(folder.is_relative_to(volume.split(":")[1]) for volume in host["volumes"])


def test_no_message_points_to_what_only_a_checkout_has():
    for package in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        for file in (ROOT / package).rglob("*.py"):
            assert not re.search(r"\.env\.example|`make \w+", read(file)), file


def test_the_unit_runs_the_host_unprivileged_in_the_folder_that_it_may_write():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read_string(read("deploy/paizhuo.service"))
    service = unit["Service"]
    *command, option = service["ExecStart"].rpartition("/")[2].split()
    assert is_command(*command)
    assert service["User"] != "root"
    assert service["WorkingDirectory"] == f"/var/lib/{service['StateDirectory']}"
    assert service["Restart"] == "on-failure"
    # A refused token is not tried again, and a database that is away never ends the service.
    assert (service["RestartPreventExitStatus"], option) == ("2", "--wait")
    assert service["ProtectSystem"] != "strict"  # which would close a linked backups folder


def test_every_dependency_has_a_range_and_a_pin_inside_it():
    lines = [line for line in read("constraints.txt").splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[a-z0-9-]+==[\w.]+(; .*)?", line) for line in lines)
    pins = {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}
    groups = PROJECT["optional-dependencies"]
    for direct in map(Requirement, sum(groups.values(), PROJECT["dependencies"])):
        assert pins[canonicalize_name(direct.name)] in direct.specifier, direct
        assert "==" not in str(direct.specifier), direct
    assert dependencies_of(PROJECT["dependencies"] + groups["dev"]).keys() <= pins.keys()


def test_the_hosting_page_names_every_setting_and_metric():
    names = [*map(str.upper, Settings.model_fields), *(meter.name for meter in REGISTRY.collect())]
    assert [name for name in names if f"`{name}" not in read("docs/hosting.md")] == []
