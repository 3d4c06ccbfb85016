# The tests and benchmarks on real engines. docs/engines.md describes them.

ENGINES_READY := $(VENV)/engines-$(firstword $(shell cksum < tests/engines/requirements.txt))
# One worker for each engine that runs at a time. An engine takes up to 3 GB.
ENGINE_WORKERS ?= 2
ENGINE_PYTEST = UNSKEW=$(abspath $(BUILD)/unskew) $(PYTEST) -n $(ENGINE_WORKERS) --dist loadgroup

.PHONY: engine-tools test-engines test-engines-full bench-engines engines-page

$(ENGINES_READY): $(VENV_READY)
	$(VENV)/bin/pip install -q --disable-pip-version-check -r tests/engines/requirements.txt
	@touch $@

engine-tools: $(ENGINES_READY)
	@.ci/install-packages maven openjdk-17-jdk-headless postgresql
	@$(MAKE) -s $(JOBS) all

test-engines: engine-tools
	$(ENGINE_PYTEST) tests/engines

test-engines-full: engine-tools
	FULL=1 $(ENGINE_PYTEST) tests/engines

BENCH_ENGINES = UNSKEW=$(abspath $(BUILD)/unskew) PYTHONPATH=tests:tests/engines \
	$(VENV)/bin/python tests/bench/engines.py $(BUILD)/bench-engines

bench-engines: engine-tools
	$(BENCH_ENGINES)

engines-page: engine-tools
	$(BENCH_ENGINES) docs/engines.md
