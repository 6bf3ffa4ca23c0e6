# `make check-portable` compiles, and neither links nor runs, for musl and for 32-bit ARM.
#
# The libraries' headers are the host's, searched after the target's own. GLib's describe the
# host's word size, so the scorecard program is left out for ARM.

HOST_ARCH_HEADERS = /usr/include/$(shell $(CC) -print-multiarch)
HOST_HEADERS = -idirafter /usr/include -idirafter $(HOST_ARCH_HEADERS)
build/musl/% build/arm/%: PKG_CONFIG = \
	PKG_CONFIG_SYSTEM_INCLUDE_PATH=/usr/include:$(HOST_ARCH_HEADERS) pkg-config

$(eval $(call variant,build/musl,musl-gcc $$(RELEASE_FLAGS) $$(HOST_HEADERS)))
$(eval $(call variant,build/arm,arm-linux-gnueabihf-gcc $$(RELEASE_FLAGS) $$(HOST_HEADERS)))

build/musl/obj/flags build/arm/obj/flags: | packages-cross

PORTABLE_SOURCES := $(SERVER_SOURCES) $(LIBRARY_SOURCES) $(SANDBOX_SOURCES)

.PHONY: check-portable

check-portable: $(call objects,build/musl,$(PORTABLE_SOURCES) $(SCORECARD_SOURCES))
check-portable: $(call objects,build/arm,$(PORTABLE_SOURCES)) ## Compile for musl and 32-bit ARM
