# The release zips, run as their users would. The last is too slow for CI.

WINDOWS_PYTHON := build/cross/windows-python/python.exe
EXTENSION_BLENDERS := 4.2.0 $(BPY_VERSIONS)

.PHONY: test-install test-linux-zip test-release emulator-tools

test-install: all | python-tools ## Install into a temporary folder, and build the C sample against it
	$(PYTEST) tests/release/test_install.py

# Those that lean most on the libraries that a release bundles.
BUNDLED_TESTS := $(addprefix tests/blender/test_,$(addsuffix .py,drawing library locale mods saving stored tables))

test-linux-zip: $(call cross_zip,linux-x64) ## Run some of the add-on's tests on the release zip for Linux
	$(MAKE) test-addon TESTED_ZIP=$< TESTS="$(or $(TESTS),$(BUNDLED_TESTS))"

test-release: $(RELEASE_ZIPS) $(call cross_command,linux-arm64) $(WINDOWS_PYTHON) $(EXTENSION_BLENDERS:%=build/bpy/%/ready) | emulator-tools ## Run the zips in Blender, Wine and qemu (needs micromamba)
	BLENDER="$(BLENDER)" BPY_VERSIONS="$(EXTENSION_BLENDERS)" \
		$(PYTEST) tests/release --ignore tests/release/test_install.py $(TESTS)

emulator-tools: blender-tools
	$(INSTALL_PACKAGES) wine wine64 qemu-user libc6-arm64-cross llvm git unzip

$(WINDOWS_PYTHON): | $(ZIG_READY)
	micromamba create --quiet --yes --prefix "$(abspath $(@D))" --platform win-64 -c conda-forge python=3.11
	$(dir $(ZIG_READY))bin/pip install --quiet --target $(@D)/Lib/site-packages \
		--platform win_amd64 --python-version 3.11 --only-binary :all: numpy==1.26.4
