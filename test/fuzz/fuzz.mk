# `make fuzz`. A target is test/fuzz/fuzz_NAME.c, with optional seeds in test/fuzz/corpus/NAME/ and
# an optional dictionary test/fuzz/NAME.dict. New inputs and findings go to build/fuzz/.

FUZZ_NAMES := $(patsubst test/fuzz/fuzz_%.c,%,$(sort $(wildcard test/fuzz/fuzz_*.c)))
FUZZ_TARGETS ?= $(FUZZ_NAMES)
FUZZ_SECONDS ?= 600

$(eval $(call variant,build/fuzz,$$(CLANG) $$(ASAN_FLAGS) -fsanitize=fuzzer-no-link))

build/fuzz/obj/flags: | packages-fuzz

$(FUZZ_NAMES:%=build/fuzz/fuzz_%): build/fuzz/%: build/fuzz/obj/test/fuzz/%.o \
		build/fuzz/libwordle-golf.a
	$(call link,$(SERVER_PACKAGES),-fsanitize=fuzzer $(WRAPPED:%=-Xlinker --wrap=%))

build/fuzz/fuzz_file: $(call objects,build/fuzz,$(filter-out %/main.c,$(READER_SOURCES)))
build/fuzz/fuzz_file: SERVER_PACKAGES += $(READER_PACKAGES)
build/fuzz/fuzz_file: LDLIBS += -lcsv

# The functions that this target replaces with its own.
build/fuzz/fuzz_endpoint: WRAPPED := MHD_lookup_connection_value \
	workers_submit share_queue_add

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)

fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS:fuzz_%=%)) ## Fuzz the parsers (FUZZ_SECONDS, FUZZ_TARGETS)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: build/fuzz/fuzz_%
	@echo "  FUZZ  $* for $(FUZZ_SECONDS) s"
	@mkdir -p build/fuzz/corpus/$*
	$(Q)$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$<- \
		$(addprefix -dict=,$(wildcard test/fuzz/$*.dict)) \
		build/fuzz/corpus/$* $(wildcard test/fuzz/corpus/$*) >$<.log 2>&1 || \
		{ tail -n 60 $<.log; echo "  FAIL  $*: see $<.log"; exit 1; }
	@echo "  PASS  $*: $$(grep '^Done' $<.log)"
