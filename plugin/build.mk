# The library and the command.

VERSION := $(shell sed -n 's/^\#define RGL_VERSION "\(.*\)"/\1/p' plugin/include/rglight.h)
LIBRARY := build/lib/librglight.so
# Releases only ever add to the ABI, so this number stays.
SONAME := librglight.so.1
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
		-Wl,-soname,$(SONAME) $(filter %.o,$^) $(DEPENDENCY_LIBS) -o $@
	ln -sf $(@F) $(@D)/$(SONAME)

# The command has the library linked in, so it runs from wherever it is installed.
$(COMMAND): $(call objects,release,$(CLI_SOURCES) $(CORE_SOURCES) $(ABI_SOURCES))
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) $^ $(DEPENDENCY_LIBS) -o $@

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

.PHONY: install

install: all ## Install the library, its header and the command; it honours PREFIX and DESTDIR
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(INCLUDEDIR)"
	install $(COMMAND) "$(DESTDIR)$(BINDIR)"
	install -m 644 $(LIBRARY) "$(DESTDIR)$(LIBDIR)/$(SONAME).$(VERSION)"
	ln -sf $(SONAME).$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/librglight.so"
	install -m 644 plugin/include/rglight.h "$(DESTDIR)$(INCLUDEDIR)"
	sed 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@VERSION@|$(VERSION)|; /dir=/s| |\\ |g' \
		plugin/rglight.pc.in >"$(DESTDIR)$(LIBDIR)/pkgconfig/rglight.pc"

-include $(wildcard $(foreach part,libcore plugin tests,build/*/$(part)/*/*.d))
