# The add-on's tests, on the installed zip. TESTS=... passes arguments to pytest.

# Blender's own builds, from PyPI. Those up to 5.0 need Python 3.11, which is Debian 12's.
NEWEST_BPY := 5.3.1
BPY_VERSIONS ?= 4.5.4 5.0.1 $(NEWEST_BPY)
BPY_PYTHON ?= $(PYTHON)
NEWER_PYTHON := build/bpy/python-3.13/bin/python

.PHONY: test-addon test-newest-blender test-blenders bpy-tools stored-files

test-addon: all $(ZIP) $(THREE) | blender-tools ## Test the add-on in the system's Blender
	$(call in_blender,tests) tests/blender/run.py -- $(TESTS)

test-newest-blender: test-bpy-$(NEWEST_BPY) ## Test the add-on in the newest Blender (needs micromamba)

test-blenders: ## Test the add-on in Blender 4 and 5 (downloads 1.2 GB, and needs micromamba)
	for version in $(BPY_VERSIONS); do $(MAKE) test-bpy-$$version || exit; done

test-bpy-%: all $(ZIP) $(THREE) build/bpy/%/ready
	$(call fresh_profile,bpy-$*) xvfb-run -a build/bpy/$*/bin/python -c \
		"import runpy; [runpy.run_path(path, run_name='__main__') for path in \
		('blender_addon/install_zip.py', 'tests/blender/run.py')]" -- $(TESTS)

# The wheels need the same system libraries as Debian's Blender.
bpy-tools: blender-tools
	$(INSTALL_PACKAGES) python3-venv libsm6 libxi6 libxkbcommon0 libxrender1

$(NEWER_PYTHON):
	micromamba create --quiet --yes --prefix "$(abspath $(@D)/..)" -c conda-forge python=3.13

build/bpy/$(NEWEST_BPY)/ready: BPY_PYTHON := $(NEWER_PYTHON)
build/bpy/$(NEWEST_BPY)/ready: | $(NEWER_PYTHON)

build/bpy/%/ready: | bpy-tools
	$(BPY_PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet bpy==$* pytest
	touch $@

# From a copy of the game in a neutral place, since a .blend keeps the path.
stored-files: $(ZIP) | blender-tools ## Add this version's files to those that every later one must open
	game=$$(mktemp -d) && cp -R tests/conformance/Redguard $$game && \
		export HOME=/tmp && $(call in_blender,stored) tests/stored/write.py -- $$game/Redguard $$game/$(VERSION) && \
		test ! -e tests/stored/$(VERSION) && mv $$game/$(VERSION) tests/stored && rm -rf $$game
