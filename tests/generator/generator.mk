# The long runs of tests/engines/generator. docs/testing.md describes them.

GENERATOR = UNSKEW=$(abspath $(BUILD)/unskew) PYTHONPATH=tests:tests/engines \
	$(VENV)/bin/python -m generator
# For each engine, how many rewritten cases of each family of rules must agree.
GENERATED_CASES ?= postgres-10000 spark-1000 spark3-1000 hive4-200 hive3-300 hive2-500
FIRST_SEED ?= 0

.PHONY: test-generated test-planted

test-generated: $(addprefix generated/,$(GENERATED_CASES))

generated/%: engine-tools
	$(GENERATOR) compare $(subst -, ,$*) --first-seed $(FIRST_SEED)

test-planted: engine-tools
	$(GENERATOR) plant
