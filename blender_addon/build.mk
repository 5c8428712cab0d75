# The add-on's zip, and running Blender with it installed.

PLATFORM := linux-$(patsubst x86_64,x64,$(patsubst aarch64,arm64,$(shell uname -m)))
ZIP := build/addon/rglight-$(VERSION)-$(PLATFORM)-local.zip
TESTED_ZIP := $(ZIP)
ADDON_FILES := $(shell find blender_addon -name '*.py' -o -name '*.toml')

# $(call in_blender,NAME) SCRIPT -- ARGUMENTS runs Blender with a throw-away profile. Debian's
# Blender takes the first Python on PATH for its own, so the system's goes first.
fresh_profile = rm -rf build/profiles/$(1) && mkdir -p build/profiles/$(1)/scripts && \
	BLENDER_USER_RESOURCES="$(CURDIR)/build/profiles/$(1)" \
	BLENDER_USER_SCRIPTS="$(CURDIR)/build/profiles/$(1)/scripts" RGLIGHT_ZIP="$(CURDIR)/$(TESTED_ZIP)" \
	PATH="$(dir $(PYTHON)):$$PATH"
BLENDER_FLAGS := --factory-startup -noaudio --python-exit-code 1 --python blender_addon/install_zip.py
in_blender = $(call fresh_profile,$(1)) xvfb-run -a $(BLENDER) --background $(BLENDER_FLAGS) --python

.PHONY: zip

zip: $(ZIP) ## Pack the add-on for this machine alone into dist/
	mkdir -p dist
	cp $< dist/
	echo dist/$(<F)

$(ZIP): $(LIBRARY) $(ADDON_FILES) | python-tools
	@mkdir -p $(@D)
	$(PYTHON) blender_addon/make_zip.py $(PLATFORM) $(LIBRARY) $@
