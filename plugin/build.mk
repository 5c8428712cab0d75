# The library and the command.

VERSION := $(shell sed -n 's/^\#define RGL_VERSION "\(.*\)"/\1/p' plugin/include/rglight.h)
LIBRARY := build/lib/librglight.so
COMMAND := build/bin/rglight

CORE_SOURCES := $(wildcard libcore/*/*.c)
ABI_SOURCES := $(wildcard plugin/src/*.c)
CLI_SOURCES := $(wildcard plugin/cli/*.c)

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Werror
# The bake is specified to the bit, so the compiler may not fuse a multiply with an add.
EXACT_FLOATS := -ffp-contract=off -fno-math-errno
DEPENDENCY_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags libcjson libpng zlib))
DEPENDENCY_LIBS = $(shell pkg-config --libs libcjson libpng zlib) -lm -pthread
CLIENT_FLAGS = -std=c11 $(WARNINGS) -Iplugin/include $(DEPENDENCY_FLAGS)
CORE_FLAGS = $(CLIENT_FLAGS) $(EXACT_FLOATS) -Ilibcore -DRGL_BUILDING -fPIC -fvisibility=hidden
LINK_LIBRARY := -Lbuild/lib -lrglight -Wl,-rpath,'$$ORIGIN/../lib'

objects = $(patsubst %.c,build/$(1)/%.o,$(2))

build/release/plugin/cli/%.o: plugin/cli/%.c | build-tools
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CLIENT_FLAGS) -MMD -MP -c $< -o $@

build/release/%.o: %.c | build-tools
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(CORE_FLAGS) -MMD -MP -c $< -o $@

$(LIBRARY): $(call objects,release,$(CORE_SOURCES) $(ABI_SOURCES)) plugin/src/exports.map
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -shared -Wl,--version-script=plugin/src/exports.map -Wl,--no-undefined \
		$(filter %.o,$^) $(DEPENDENCY_LIBS) -o $@

$(COMMAND): $(call objects,release,$(CLI_SOURCES)) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $(filter %.o,$^) $(LINK_LIBRARY) $(DEPENDENCY_LIBS) -o $@

-include $(wildcard build/*/*/*/*.d)
