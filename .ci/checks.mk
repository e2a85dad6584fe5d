# The checks of .ci/run, the longest first, so that both cores stay busy to the end.
.PHONY: all venv conda thorough browser site test wheel lint workflow judge
all: venv conda thorough browser site test wheel lint workflow judge

export PIP_DISABLE_PIP_VERSION_CHECK = 1
export PIP_QUIET = 2
# Python compiles the few modules that are imported, and must be free to keep the result.
export PIP_COMPILE = false
unexport PYTHONDONTWRITEBYTECODE
# Read by tests/conftest.py.
export FAIL_ON_SKIP = 1

venv:
	$(MAKE) .venv/has-dev

thorough browser site test lint: venv
	$(MAKE) $@ JOBS=0

judge wheel: venv
	bash .ci/$@ "$(SCRATCH)"

# The README's route without make, on the newest Python: the quick tests and every notebook.
conda:
	micromamba create --yes --quiet --prefix "$(SCRATCH)/conda" --file environment.yml
	micromamba run --prefix "$(SCRATCH)/conda" python --version
	micromamba run --prefix "$(SCRATCH)/conda" pytest -q -p no:cacheprovider --basetemp "$(SCRATCH)/pytest"

workflow:
	micromamba create --yes --quiet --prefix "$(SCRATCH)/actionlint" --override-channels --channel conda-forge actionlint
	"$(SCRATCH)/actionlint/bin/actionlint" .github/workflows/*.yml
