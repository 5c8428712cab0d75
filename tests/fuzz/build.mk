# libFuzzer, under the sanitizers. An input that once failed goes into regressions/TARGET/.

# The slowest start first.
FUZZ_TARGETS := starved mod pack col model rgm rob system_ini texbsi wld world_ini json_table rgc_table patch \
	surfaces snapshot labels ledger journal world pvo own_art registry software_bank fog_ini \
	delta settling
FUZZ_SECONDS ?= 600
FUZZ_SOURCES := $(CORE_SOURCES) $(ABI_SOURCES) $(wildcard tests/fuzz/*.c)
FUZZ_LIBS := $(DEPENDENCY_LIBS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
# allocations.c walks the stack.
FUZZED_FLAGS = $(CORE_FLAGS) -fno-omit-frame-pointer
FUZZ_COVERAGE := -fprofile-instr-generate -fcoverage-mapping
GAME_READERS := $(filter-out %_write.c,$(wildcard libcore/formats/*.c))
OWN_READERS := libcore/base/container.c \
	libcore/store/snapshot.c libcore/tables/table_rgc.c libcore/tables/table_json.c \
	libcore/store/patch.c libcore/store/patch_lookup.c libcore/store/journal.c \
	libcore/store/patch_file.c libcore/store/patch_texts.c libcore/store/patch_models.c \
	libcore/document/own_art_bytes.c libcore/base/delta.c libcore/world/packs.c \
	libcore/document/lit_copies.c libcore/world/stored_labels.c libcore/mods/registry.c \
	libcore/document/lineage_bytes.c libcore/world/fits_v1.c libcore/trace/surface_table.c

.PHONY: fuzz test-fuzz fuzz-coverage fuzz-tools

fuzz: $(FUZZ_TARGETS:%=fuzz-%) ## Fuzz every decoder, and whole worlds, for FUZZ_SECONDS each

test-fuzz: ## Replay the inputs that once failed, and fuzz briefly
	$(MAKE) fuzz FUZZ_SECONDS=3 FUZZ_FLAGS=-seed=1

fuzz-tools: build-tools python-tools
	$(INSTALL_PACKAGES) clang libclang-rt-dev llvm

build/fuzzed/%.o: %.c | fuzz-tools
	@mkdir -p $(@D)
	clang $(SANITIZE) -fsanitize=fuzzer-no-link $(FUZZED_FLAGS) -MMD -MP -c $< -o $@

build/covered/%.o: %.c | fuzz-tools
	@mkdir -p $(@D)
	clang $(FUZZ_COVERAGE) $(FUZZED_FLAGS) -MMD -MP -c $< -o $@

build/fuzz/fuzzer: $(call objects,fuzzed,$(FUZZ_SOURCES))
	@mkdir -p $(@D)
	clang $(SANITIZE) -fsanitize=fuzzer $^ $(FUZZ_LIBS) -o $@

build/fuzz/replayer: $(call objects,covered,$(FUZZ_SOURCES))
	@mkdir -p $(@D)
	clang $(FUZZ_COVERAGE) -fsanitize=fuzzer $^ $(FUZZ_LIBS) -o $@

build/fuzz/seeded: tests/fuzz/seeds.py $(wildcard tests/fuzz/*.py) $(LIBRARY) $(COMMAND) | fuzz-tools
	PYTHONPATH=blender_addon:samples:tests RGLIGHT_LIBRARY=$(LIBRARY) $(PYTHON) -B $< build/fuzz/corpus
	touch $@

# $(call run_target,PROGRAM,TARGET) leaves the flags to follow. Each target has a game of its own.
run_target = rm -rf build/fuzz/$(2)/Redguard && mkdir -p build/fuzz/$(2) && \
	cp -R tests/conformance/Redguard build/fuzz/$(2) && cd build/fuzz/$(2) && \
	RGLIGHT_FUZZ_TARGET=$(2) ../$(1) ../corpus/$(2) $(abspath $(wildcard tests/fuzz/regressions/$(2)))

fuzz-%: build/fuzz/fuzzer build/fuzz/seeded
	$(call run_target,fuzzer,$*) -max_total_time=$(FUZZ_SECONDS) -timeout=30 $(FUZZ_FLAGS) \
		-entropic_scale_per_exec_time=1 >log 2>&1 || { tail -n 40 log; echo "The input is in build/fuzz/$*"; exit 1; }
	echo "fuzz: $*: $$(sed -n 's/^Done \([0-9]*\) runs.*/\1/p' build/fuzz/$*/log) runs"

build/fuzz/%/default.profraw: build/fuzz/replayer build/fuzz/seeded FORCE
	$(call run_target,replayer,$*) -runs=0 >replay.log 2>&1

fuzz-coverage: $(FUZZ_TARGETS:%=build/fuzz/%/default.profraw) ## Show the decoders' branches that the inputs so far reach
	llvm-profdata merge $^ -o build/fuzz/all.profdata
	for readers in "$(GAME_READERS)" "$(OWN_READERS)"; do \
		llvm-cov report build/fuzz/replayer -instr-profile=build/fuzz/all.profdata $$readers | \
		awk 'NR > 2 && NF > 12 { printf "%-28s %4d branches %8s\n", $$1, $$11, $$13 }'; done

FORCE:
