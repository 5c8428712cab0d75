# Self-contained builds for every platform, cross-compiled with Zig's C compiler.

RELEASE_PLATFORMS := windows-x64 linux-x64 macos-arm64 macos-x64
# linux-arm64 is built only to test the ARM path.
CROSS_PLATFORMS := $(RELEASE_PLATFORMS) linux-arm64
TRIPLE_windows-x64 := x86_64-windows-gnu
TRIPLE_linux-x64 := x86_64-linux-gnu.2.28
TRIPLE_linux-arm64 := aarch64-linux-gnu.2.28
TRIPLE_macos-arm64 := aarch64-macos.11.0
TRIPLE_macos-x64 := x86_64-macos.10.15

ZIG_VERSION := 0.14.1
ZIG_READY := build/cross/zig-$(ZIG_VERSION)/ready
ZIG := ZIG_GLOBAL_CACHE_DIR=build/cross/cache ZIG_LOCAL_CACHE_DIR=build/cross/cache \
	$(dir $(ZIG_READY))bin/python -m ziglang
SOURCES := build/cross/sources

BUNDLED := cjson/cJSON \
	$(addprefix zlib/,adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil) \
	$(addprefix libpng/png,error get mem pread read rio rtran rutil set trans wio write wtran wutil) \
	libpng/png
CROSS_FLAGS := -O2 -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections \
	$(addprefix -isystem $(SOURCES)/,cjson zlib libpng) -DCJSON_HIDE_SYMBOLS -DENABLE_LOCALES \
	-DPNG_ARM_NEON_OPT=0
CROSS_OWN_FLAGS := -std=c11 $(WARNINGS) -Wno-enum-float-conversion $(EXACT_FLOATS) -Iplugin/include -Ilibcore

system_of = $(firstword $(subst -, ,$(1)))
LIBRARY_NAME_windows := rglight.dll
LIBRARY_NAME_linux := librglight.so
LIBRARY_NAME_macos := librglight.dylib
COMMAND_SUFFIX_windows := .exe
LIBRARY_FLAGS_linux := -Wl,--version-script=plugin/src/exports.map
LIBRARY_FLAGS_macos := -install_name @rpath/librglight.dylib
COMMAND_FLAGS_windows := -municode
cross_library = build/cross/$(1)/$(LIBRARY_NAME_$(call system_of,$(1)))
cross_command = build/cross/$(1)/rglight$(COMMAND_SUFFIX_$(call system_of,$(1)))
cross_zip = build/cross/$(1)/rglight-$(VERSION)-$(1).zip
RELEASE_ZIPS = $(foreach platform,$(RELEASE_PLATFORMS),$(call cross_zip,$(platform)))

.PHONY: release release-tools

release: $(RELEASE_ZIPS) ## Cross-build a self-contained zip for each platform into dist/
	if [ -s $(SOURCES)/outdated ]; then rm $(SOURCES)/ready; \
		echo "No release: apt could not fetch the security update of $$(cat $(SOURCES)/outdated)" >&2; exit 1; fi
	mkdir -p dist
	cp $^ dist/
	printf 'dist/%s\n' $(notdir $^)

release-tools: python-tools
	$(INSTALL_PACKAGES) python3-venv dpkg-dev

$(ZIG_READY): | release-tools
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet ziglang==$(ZIG_VERSION)
	touch $@

$(SOURCES)/ready: plugin/release/fetch-sources | release-tools
	sh $< $(@D)
	touch $@

define cross_rules
CORE_$(1) := $(call objects,cross/$(1),$(CORE_SOURCES) $(ABI_SOURCES)) $(BUNDLED:%=build/cross/$(1)/bundled/%.o)
CC_$(1) := $(ZIG) cc -target $(TRIPLE_$(1))

build/cross/$(1)/bundled/%.o: plugin/release/build.mk $(SOURCES)/ready $(ZIG_READY)
	@mkdir -p $$(@D)
	$$(CC_$(1)) $(CROSS_FLAGS) -w -fno-define-target-os-macros -c $(SOURCES)/$$*.c -o $$@

build/cross/$(1)/%.o: %.c $(SOURCES)/ready $(ZIG_READY)
	@mkdir -p $$(@D)
	$$(CC_$(1)) $(CROSS_FLAGS) $(CROSS_OWN_FLAGS) $$(if $$(findstring /cli/,$$<),,-DRGL_BUILDING) \
		-MMD -MP -c $$< -o $$@

$(call cross_library,$(1)): $$(CORE_$(1))
	$$(CC_$(1)) -s -shared $(LIBRARY_FLAGS_$(call system_of,$(1))) $$^ -o $$@

$(call cross_command,$(1)): $(call objects,cross/$(1),$(CLI_SOURCES)) $$(CORE_$(1))
	$$(CC_$(1)) -s $(COMMAND_FLAGS_$(call system_of,$(1))) $$^ -o $$@

$(call cross_zip,$(1)): $(call cross_library,$(1)) $(call cross_command,$(1)) $(ADDON_FILES)
	$(PYTHON) blender_addon/make_zip.py $(1) $$< $$@ --command $(call cross_command,$(1)) \
		--licence cJSON=$(SOURCES)/cjson/LICENSE --licence zlib=$(SOURCES)/zlib/LICENSE \
		--licence libpng=$(SOURCES)/libpng/LICENSE
endef

$(foreach platform,$(CROSS_PLATFORMS),$(eval $(call cross_rules,$(platform))))

-include $(wildcard $(CROSS_PLATFORMS:%=build/cross/%/*/*/*.d))
