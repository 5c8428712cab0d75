ISLANDS := build/samples/island-1 build/samples/island-10

.PHONY: bench

build/bin/bench: tests/bench/library.c $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CLIENT_FLAGS) $< $(LINK_LIBRARY) -lm -o $@

bench: build/bin/bench $(ZIP) $(ISLANDS:=/WORLD.INI) | blender-tools ## Measure speed and memory against their goals
	mkdir -p build/bench
	for size in 1 10; do \
		build/bin/bench build/samples/island-$$size >build/bench/library-$$size.json || exit; done
	$(call in_blender,bench) tests/bench/in_blender.py -- $(ISLANDS) build/bench \
		>build/bench/blender.log 2>&1 || { tail -n 30 build/bench/blender.log; exit 1; }
	$(PYTHON) tests/bench/report.py build/bench
