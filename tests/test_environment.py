"""environment.yml and pyproject.toml install the same things, and plain `pytest` needs no more."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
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


SUITE = """
import pytest

def test_quick(): ...

@pytest.mark.thorough
def test_long(): ...

def test_skipping():
    pytest.skip("it lacks something")
"""


@pytest.mark.parametrize(
    ("words", "fail_on_skip", "expected"),
    [
        ([], "", {"quick": "PASSED", "skipping": "SKIPPED"}),
        ([], "1", {"quick": "PASSED", "skipping": "FAILED"}),
        (["-m", "thorough"], "", {"long": "PASSED"}),
        (["-k", "long"], "", {"long": "PASSED"}),
        (["test_a.py"], "", {"quick": "PASSED", "long": "PASSED", "skipping": "SKIPPED"}),
    ],
)
def test_what_pytest_runs(tmp_path, words, fail_on_skip, expected):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_a.py").write_text(SUITE, encoding="utf-8")
    variables = {"FAIL_ON_SKIP": fail_on_skip, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-v", "--color=no", *words]
    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | variables, capture_output=True, encoding="latin-1"
    )
    assert dict(re.findall(r"::test_(\w+) ([A-Z]+)", run.stdout)) == expected
    assert run.returncode == ("FAILED" in expected.values())
