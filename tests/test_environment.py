"""environment.yml and pyproject.toml install the same things."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
PYPI_NAMES = {"jupyter_client": "jupyter-client", "matplotlib-base": "matplotlib"}


def as_on_pypi(requirement):
    name, sign, version = requirement.partition(">=")
    return PYPI_NAMES.get(name, name) + sign + version


def test_the_same_packages_at_the_same_versions():
    *from_conda, from_pip = ENVIRONMENT["dependencies"]
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]
    wanted += ["python" + PROJECT["requires-python"], "pip", "-e ."]
    assert sorted([*map(as_on_pypi, from_conda), *from_pip["pip"]]) == sorted(wanted)


def test_conda_forge_is_the_only_channel():
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]
