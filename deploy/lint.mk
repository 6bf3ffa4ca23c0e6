# `make lint` and `make format`, over the whole tree or over FILES="...".

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy

FILES ?= $(call find,core db server test deploy .ci,%.c %.h %.sh %.py .ci/run)
LINT_C := $(filter %.c %.h,$(FILES))
LINT_SHELL := $(filter %.sh .ci/run,$(FILES))
LINT_PYTHON := $(filter %.py,$(FILES))
LINT_TYPED := $(filter-out test/%,$(LINT_PYTHON))

.PHONY: lint lint-layers lint-layout lint-tidy lint-shell lint-python format

lint: lint-layers lint-layout lint-shell lint-python lint-tidy ## Check all C, shell and Python (FILES="...")

lint-layers:
	$(Q)$(SCRIPTS)/layers.sh

lint-layout: | packages-lint
	$(Q)$(if $(LINT_C),$(CLANG_FORMAT) --dry-run --Werror $(LINT_C))

lint-shell: | packages-lint
	$(Q)$(if $(LINT_SHELL),shellcheck --external-sources $(LINT_SHELL))

lint-python: | packages-lint $(if $(LINT_TYPED),packages-types)
	$(Q)$(if $(LINT_PYTHON),$(PYTHON) -m flake8 $(LINT_PYTHON))
	$(Q)$(if $(LINT_TYPED),$(PYTHON) -m mypy --strict $(LINT_TYPED))

lint-tidy: $(patsubst %.c,build/lint/%.ok,$(filter %.c,$(LINT_C)))

# A stamp per file: only what changed, or includes something that did, is checked again.
build/lint/%.ok: %.c $(wildcard .clang-tidy test/.clang-tidy) \
		| $(EMBEDDED) packages-build packages-unit packages-lint
	@echo "  TIDY  $<"
	@mkdir -p $(@D)
	$(Q)$(CC) $(call source_flags,$<) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	$(Q)$(CLANG_TIDY) --quiet $< -- $(call source_flags,$<) -fno-caret-diagnostics
	@touch $@

format: | packages-lint ## Lay out the C sources (FILES="...")
	$(Q)$(if $(LINT_C),$(CLANG_FORMAT) -i $(LINT_C))

-include $(call find,build/lint,%.d)
