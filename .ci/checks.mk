# The checks of .ci/run, the longest first, so that both cores stay busy to the end.
.PHONY: all venv conda browser test thorough site wheel lint judge
all: venv conda thorough browser test site wheel lint judge

export PIP_DISABLE_PIP_VERSION_CHECK = 1
export PIP_QUIET = 2
# Python compiles the few modules that are imported, and must be free to keep the result.
export PIP_COMPILE = false
unexport PYTHONDONTWRITEBYTECODE

venv:
	$(MAKE) .venv/has-dev

lint test: venv
	$(MAKE) $@ JOBS=0

# Lessons 4, 6 and 9, which have every kind of widget. `make browser` has them all.
browser: venv
	$(MAKE) $@ ONLY='-k "not (00_ or 01_ or 02_ or 03_ or 05_ or 07_ or 08_ or 10_)"'

# Two of the homework sets. `make thorough` has them all.
thorough: venv
	$(MAKE) $@ JOBS=0 ONLY='-k "not (02_stays_ahead or 03_bound_met or 06_pruning)"'

# Two of the lessons. `make site` has them all.
site: venv
	$(MAKE) $@ ONLY='-m "not thorough"'

judge wheel: venv
	bash .ci/$@ "$(SCRATCH)"

# The route without make, on the newest Python: the solvers, and the first lessons.
conda:
	micromamba create --yes --quiet --prefix "$(SCRATCH)/conda" --file environment.yml
	micromamba run --prefix "$(SCRATCH)/conda" python --version
	micromamba run --prefix "$(SCRATCH)/conda" pytest -q -m "not thorough" -p no:cacheprovider --basetemp "$(SCRATCH)/pytest" \
		notebooks/0[0-4]_*.ipynb tests/problems tests/cli tests/test_strategies.py
