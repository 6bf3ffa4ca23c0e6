# `make bench`: the release build beside a Bolt app. docs/performance.md has the method.

BASELINE := test/bench/baseline
BENCH_PROGRAMS := build/bench/load build/bench/peak build/bench/stand_in
BASELINE_PROGRAMS := build/baseline/app.js build/baseline/cluster.js

.PHONY: bench lint-javascript

$(BENCH_PROGRAMS): build/bench/%: build/obj/test/bench/%.o build/libwordle-golf.a
	$(call link,libmicrohttpd libcrypto)

# A recipe: installs into a copy under build/, so that npm leaves nothing among the sources.
define npm_install
$(Q)command -v npm >/dev/null || $(SCRIPTS)/packages.sh node
@mkdir -p $(@D)
$(Q)cp $^ $(@D) && cd $(@D) && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error
@touch $@
endef

build/baseline/.installed: $(BASELINE)/package.json $(BASELINE)/package-lock.json
	$(npm_install)

build/baseline/%.js: $(BASELINE)/%.js build/baseline/.installed
	$(Q)cp $< $@

bench: all $(BENCH_PROGRAMS) $(BASELINE_PROGRAMS) | packages-run packages-test ## Benchmark against Bolt (ONLY="load tls ...")
	cd test && WORDLE_GOLF_BUILD=build $(PYTHON) -m bench $(ONLY)

lint: $(if $(filter file,$(origin FILES)),lint-javascript)

# ESLint reads only what lies below its settings.
build/baseline/wall.js: server/features/web/wall.js build/baseline/.installed
	$(Q)cp $< $@

lint-javascript: $(BASELINE_PROGRAMS) build/baseline/wall.js build/baseline/eslint.config.js
	$(Q)cd build/baseline && npx --no eslint -- $(^F)
