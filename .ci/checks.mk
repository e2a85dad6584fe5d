# The checks of .ci/run, the longest first, so that both cores stay busy to the end.
.PHONY: all venv conda browser test thorough site wheel lint judge
all: venv conda browser test thorough site wheel lint judge

export PIP_DISABLE_PIP_VERSION_CHECK = 1
export PIP_QUIET = 2
# Python compiles the few modules that are imported, and must be free to keep the result.
export PIP_COMPILE = false
unexport PYTHONDONTWRITEBYTECODE

venv:
	$(MAKE) .venv/has-dev

browser lint: venv
	$(MAKE) $@

test thorough: venv
	$(MAKE) $@ JOBS=0

# Two of the lessons. `make site` has them all.
site: venv
	$(MAKE) $@ SITE_OPTIONS='-m "not thorough"'

judge wheel: venv
	bash .ci/$@ "$(SCRATCH)"

# The route without make, on the newest Python: the solvers, and the first lessons.
conda:
	micromamba create --yes --quiet --prefix "$(SCRATCH)/conda" --file environment.yml
	micromamba run --prefix "$(SCRATCH)/conda" python --version
	micromamba run --prefix "$(SCRATCH)/conda" pytest -q -m "not thorough" -p no:cacheprovider --basetemp "$(SCRATCH)/pytest" \
		notebooks/0[0-4]_*.ipynb tests/problems tests/cli tests/test_strategies.py
