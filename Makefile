# `make help` lists the tasks. Each installs the Debian or Ubuntu packages that it needs.

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
ifndef V
.SILENT:
endif

# The system's Python, because Debian's Blender and NumPy belong to it.
PYTHON ?= /usr/bin/python3
BLENDER ?= blender
INSTALL_PACKAGES := sh .ci/install-packages

include plugin/build.mk
include blender_addon/build.mk
include plugin/release/build.mk
include samples/build.mk
include tests/build.mk
include .ci/lint.mk

.PHONY: all help clean build-tools python-tools blender-tools

all: $(LIBRARY) $(COMMAND) ## Build build/lib/librglight.so and build/bin/rglight

help: ## List these tasks; V=1 shows the commands of any
	sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "make %-15s %s\n", $$1, $$2 }'

clean: ## Remove everything that was built
	rm -rf build dist

build-tools:
	$(INSTALL_PACKAGES) gcc libc6-dev pkg-config libcjson-dev libpng-dev zlib1g-dev

python-tools:
	$(INSTALL_PACKAGES) python3 python3-numpy python3-pytest

blender-tools: python-tools
	$(INSTALL_PACKAGES) blender locales xvfb xauth libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0
