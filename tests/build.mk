# The tests and benchmarks. Each folder that needs building has its own rules.

PYTEST := $(PYTHON) -m pytest

-include tests/unit/build.mk
-include tests/abi/build.mk
-include tests/blender/build.mk
-include tests/bench/build.mk

.PHONY: test test-command

test: ## Run all tests
	$(MAKE) test-unit
	$(MAKE) test-abi
	$(MAKE) test-command
	$(MAKE) test-addon

test-command: all | python-tools ## Test the command, the conformance worlds and the samples
	$(PYTEST) tests/command tests/conformance tests/samples
