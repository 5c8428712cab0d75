ISLANDS := build/samples/island-1 build/samples/island-10

.PHONY: bench bench-engine bench-traced bench-fit bench-limits

bench: ## Measure speed and memory against their goals
	$(MAKE) bench-engine
	$(MAKE) bench-rays
	$(MAKE) bench-traced
	$(MAKE) bench-fit
	$(MAKE) bench-limits

build/bin/bench: tests/bench/library.c $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CLIENT_FLAGS) $< $(LINK_LIBRARY) -lm -o $@

bench-engine: build/bin/bench $(ZIP) $(ISLANDS:=/WORLD.INI) | blender-tools ## Measure the engine's lighting alone
	mkdir -p build/bench
	for size in 1 10; do \
		build/bin/bench build/samples/island-$$size >build/bench/library-$$size.json || exit; done
	$(call in_blender,bench) tests/bench/in_blender.py -- $(ISLANDS) build/bench \
		>build/bench/blender.log 2>&1 || { tail -n 30 build/bench/blender.log; exit 1; }
	$(PYTHON) tests/bench/report.py engine build/bench

WITH_BINDING := PYTHONPATH=blender_addon RGLIGHT_LIBRARY=$(LIBRARY) $(PYTHON) -B

bench-traced: build/bin/sky-reference $(ZIP) | blender-tools ## Measure traced lighting beside Cycles (needs 4 GB)
	mkdir -p build/bench
	for size in 1 10; do \
		$(WITH_BINDING) tests/bench/traced_library.py $$size >build/bench/traced-$$size.json || exit; done
	$(call in_blender,bench) tests/bench/traced_in_blender.py -- $< build/bench \
		>build/bench/traced.log 2>&1 || { tail -n 30 build/bench/traced.log; exit 1; }
	$(PYTHON) tests/bench/report.py traced build/bench

bench-fit: all samples build/samples/island-1/WORLD.INI | python-tools ## Measure how close and how fast lights are fitted
	mkdir -p build/bench
	$(WITH_BINDING) tests/bench/fitting.py $(COMMAND) build/samples/Redguard build/samples/island-1 \
		build/bench >build/bench/fitting.json
	$(PYTHON) tests/bench/report.py fit build/bench

bench-limits: all | python-tools ## Measure how soon input past a limit is refused
	mkdir -p build/bench
	PYTHONPATH=tests $(PYTHON) -B tests/bench/refusals.py >build/bench/refusals.json
	$(PYTHON) tests/bench/report.py limits build/bench
