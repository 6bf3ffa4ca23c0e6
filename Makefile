# `make help` lists the targets. Sources are found by wildcard, and deploy/*.mk and test/*/*.mk
# add targets of their own, so a new file needs no change here.

PYTHON ?= /usr/bin/python3
CLANG ?= clang
PKG_CONFIG ?= pkg-config
SCRIPTS := deploy/scripts

VERSION := $(shell $(SCRIPTS)/version.sh 0.3.0)

MAKEFLAGS += --no-builtin-rules --no-print-directory
# All cores, unless `clean` would race with the goals beside it.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all asan tsan unit test test-slow test-tsan run connect doctor status backup restore selftest chat clean help FORCE

# `make V=1` shows the commands.
Q := $(if $(V),,@)

# Recipes announce each file with this. Someone who only wants the bot is told of every 25th.
ifeq ($(V)$(filter-out run connect service doctor status backup restore,$(or $(MAKECMDGOALS),all)),)
compiled = $(eval COMPILED += x)$(if $(filter 1 %00 %25 %50 %75,$(words $(COMPILED))),\
	echo "Compiling: $(words $(COMPILED)) of up to $(words $(LIBRARY_SOURCES) $(SERVER_SOURCES) \
	$(SCORECARD_SOURCES) $(READER_SOURCES) $(SANDBOX_SOURCES)) files")
else
compiled = echo "  CC    $@"
endif

# ---- Sources

find = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)),\
	$(filter $2,$(entry)) $(call find,$(filter-out %/node_modules,$(entry)),$2)))

MIGRATIONS := $(sort $(wildcard migrations/*.sql))
WORD_LISTS := $(patsubst %.txt,build/gen/%.inc,$(wildcard core/rooms/words/*.txt))
WEB_FILES := $(patsubst %,build/gen/%.inc,$(wildcard server/features/web/*.css server/features/web/*.js))
EMBEDDED := $(WORD_LISTS) $(WEB_FILES)

SERVER_SOURCES := server/app/main.c
SCORECARD_SOURCES := $(wildcard server/scorecard/*.c)
READER_SOURCES := $(wildcard server/reader/*.c)
SANDBOX_SOURCES := $(wildcard test/sandbox/*.c)
UNIT_SOURCES := $(sort $(wildcard test/unit/test_*.c))
UNIT_HELPERS := $(filter-out $(UNIT_SOURCES),$(wildcard test/unit/*.c))
LIBRARY_SOURCES := $(filter-out $(SERVER_SOURCES) $(SCORECARD_SOURCES) $(READER_SOURCES),\
	$(call find,core db server,%.c)) build/gen/migrations.c build/gen/version.c

PROGRAMS := $(if $(SERVER_SOURCES),wordle-golf) $(if $(SCORECARD_SOURCES),wordle-golf-scorecard) \
	wordle-golf-reader $(if $(SANDBOX_SOURCES),wordle-golf-sandbox)

# ---- Flags

SERVER_PACKAGES := libmicrohttpd libcurl jansson libcrypto libpq libwebsockets
SCORECARD_PACKAGES := pangocairo jansson
READER_PACKAGES := libzip expat yajl icu-i18n
SANDBOX_PACKAGES := libmicrohttpd libcurl jansson openssl libwebsockets

# Expanded only when a recipe runs, which is after the packages have been installed.
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
package_libs = $(shell $(PKG_CONFIG) --libs $1) -lm

COMMON_FLAGS := -std=c17 -I. -Ibuild/gen -pthread -Wall -Wextra -Werror -Wshadow -Wconversion -Wformat=2

# The flags of source file $1. core/ is plain ISO C: it is not shown POSIX or any library.
source_packages = $(if $(filter server/scorecard/%,$1),$(SCORECARD_PACKAGES),\
	$(if $(filter server/reader/%,$1),$(READER_PACKAGES),$(SERVER_PACKAGES)))
source_flags = $(if $(filter core/%,$1),$(filter-out -pthread,$(COMMON_FLAGS)),\
	$(COMMON_FLAGS) -D_GNU_SOURCE $(call package_flags,$(call source_packages,$1)))

RELEASE_FLAGS := -O2 -g -fPIE -fstack-protector-strong -fstack-clash-protection \
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -ffile-prefix-map='$(CURDIR)'=.
ASAN_FLAGS := -O1 -g -fPIE -fno-omit-frame-pointer -fsanitize=address,undefined \
	-fno-sanitize-recover=all
TSAN_FLAGS := -O1 -g -fPIE -fsanitize=thread
LINK_FLAGS := -pthread -pie -Wl,--as-needed,-z,relro,-z,now,-z,noexecstack

# ---- Builds

# Writes $1 to the target unless it is there already, so that what depends on the target is rebuilt
# when a flag changes or a source goes away.
quote = '$(subst ','\'',$1)'
remember = @mkdir -p $(@D); printf '%s\n' $(call quote,$1) | cmp -s - $@ || \
	printf '%s\n' $(call quote,$1) >$@

objects = $(patsubst %.c,$1/obj/%.o,$2)

# A recipe: links the target's objects and archives with packages $1 and further flags $2.
define link
@echo "  LINK  $@"
@mkdir -p $(@D)
$(Q)$(COMPILER) $(LINK_FLAGS) $2 $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) \
	$(call package_libs,$1) $(LDLIBS)
endef

# The rules of one way to build everything: $1 is its directory, $2 the compiler and its flags.
define variant
$1/%: COMPILER = $2 $$(CPPFLAGS) $$(CFLAGS)

$1/obj/flags: FORCE
	$$(call remember,$$(COMPILER) $$(COMMON_FLAGS) $$(LINK_FLAGS) $$(LDFLAGS))

$1/obj/%.o: %.c $1/obj/flags | $$(EMBEDDED) packages-build
	@$$(compiled)
	@mkdir -p $$(@D)
	$$(Q)$$(COMPILER) $$(call source_flags,$$<) -MMD -MP -c -o $$@ $$<

$1/libwordle-golf.a: $$(call objects,$1,$$(LIBRARY_SOURCES)) build/gen/sources
	$$(Q)rm -f $$@ && $$(AR) qcs $$@ $$(filter %.o,$$^)

$1/wordle-golf: $$(call objects,$1,$$(SERVER_SOURCES)) $1/libwordle-golf.a
	$$(call link,$$(SERVER_PACKAGES))

$(if $(filter build,$1),$1,$1/test)/wordle-golf-scorecard: $$(call objects,$1,$$(SCORECARD_SOURCES))
	$$(call link,$$(SCORECARD_PACKAGES))

$1/wordle-golf-reader: $$(call objects,$1,$$(READER_SOURCES)) $1/libwordle-golf.a
	$$(call link,$$(READER_PACKAGES)) -lcsv

$1/wordle-golf-sandbox: $$(call objects,$1,$$(SANDBOX_SOURCES))
	$$(call link,$$(SANDBOX_PACKAGES))

$$(UNIT_SOURCES:%.c=$1/%): $1/%: $1/obj/%.o $$(call objects,$1,$$(UNIT_HELPERS)) $1/libwordle-golf.a
	$$(call link,cmocka $$(SERVER_PACKAGES))

-include $$(call find,$1/obj,%.d)
endef

$(eval $(call variant,build,$$(CC) $$(RELEASE_FLAGS)))
$(eval $(call variant,build/asan,$$(CC) $$(ASAN_FLAGS)))
$(eval $(call variant,build/tsan,$$(CC) $$(TSAN_FLAGS)))

# Every result draws a picture, which is slow under sanitizers. So the one beside a sanitized server
# is the release's, and the sanitized one, for its own tests, is in test/ there.
build/asan/wordle-golf-scorecard build/tsan/wordle-golf-scorecard: build/wordle-golf-scorecard
	@mkdir -p $(@D)
	$(Q)cp -f $< $@

build/gen/sources: FORCE
	$(call remember,$(LIBRARY_SOURCES))

build/gen/version.c: FORCE
	$(call remember,const char BUILD_VERSION[] = "$(VERSION)";)

build/gen/migration-files: FORCE
	$(call remember,$(MIGRATIONS))

build/gen/migrations.c: $(SCRIPTS)/embed-migrations.sh $(MIGRATIONS) build/gen/migration-files
	$(Q)$< $(MIGRATIONS) >$@

$(WORD_LISTS): build/gen/%.inc: %.txt
	@mkdir -p $(@D)
	$(Q)awk '!/^[a-z][a-z][a-z][a-z][a-z]( [0-9]+)?$$/ { \
		print FILENAME ":" NR ": not five lower-case letters" >"/dev/stderr"; exit 1 } \
		{ print NF == 1 ? "\"" $$1 "\"," : "{{\"" $$1 "\"}, " $$2 "}," }' $< >$@

$(WEB_FILES): build/gen/%.inc: %
	@mkdir -p $(@D)
	$(Q)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

# packages-PURPOSE installs what deploy/packages.txt lists for that purpose. `run` and `connect`
# fetch all of theirs at once, so that the size they give is the whole download.
packages-%: FORCE
	@$(SCRIPTS)/packages.sh $(sort $* $(if $(filter run connect,$(MAKECMDGOALS)),build run))

# ---- Targets

all: $(addprefix build/,$(PROGRAMS)) ## Build the hardened release programs in build/
asan: build/asan/test/wordle-golf-scorecard
asan: $(addprefix build/asan/,$(PROGRAMS)) ## Build them with ASan and UBSan in build/asan/
tsan: $(addprefix build/tsan/,$(PROGRAMS)) ## Build them with ThreadSanitizer in build/tsan/

run: all | packages-run ## Serve Slack if its secrets are set, or else play in the sandbox
	@exec $(SCRIPTS)/run.sh

connect: all | packages-run ## Create the Slack app, save its tokens in .env and serve it
	@exec $(SCRIPTS)/connect.sh

doctor: all ## Check the set-up of a `make run` that is serving Slack
	@exec $(SCRIPTS)/run.sh doctor

status: all ## Show what each of its channels is owed, and why one is silent
	@exec $(SCRIPTS)/run.sh status

backup: all ## Back up its scores now, whether it is running or not
	@exec $(SCRIPTS)/run.sh backup

restore: all ## Replace its scores with those of a backup (FILE=path)
	@exec $(SCRIPTS)/run.sh restore-backup $(if $(FILE),$(call quote,$(FILE)),\
		$(error name the backup, as in: make restore FILE=path))

selftest: all ## Post sample messages to Slack (CHANNEL=id, MEMBER=your id)
	@exec $(SCRIPTS)/run.sh selftest --channel $(call quote,$(CHANNEL)) \
		$(if $(MEMBER),--user $(call quote,$(MEMBER)))

chat: ## Join the sandbox of a running `make run` (AS=name)
	@exec $(SCRIPTS)/run.sh chat $(if $(AS),$(call quote,$(AS)))

UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=build/asan/%)
UNIT_RUNS := $(UNIT_SOURCES:test/unit/test_%.c=unit-%)
.PHONY: $(UNIT_RUNS)

$(call objects,build/asan,$(UNIT_SOURCES) $(UNIT_HELPERS)): | packages-unit

unit: $(UNIT_RUNS) ## Run the unit tests (unit-share runs test/unit/test_share.c alone)

$(UNIT_RUNS): unit-%: build/asan/test/unit/test_%
	@if $< >$<.log 2>&1; then echo "  PASS  $< ($$(grep -c ' OK ]' $<.log) tests)"; \
	else cat $<.log; echo "  FAIL  $<"; exit 1; fi

# A recipe: runs the tests that marker expression $2 selects on the programs in $1, $3 at a time.
pytest = WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/$1) \
	$(PYTHON) -m pytest -q -ra -n $3 -m '$2' $(PYTEST_FLAGS) test

# A test waits for over half of its time, so it takes 6 of them to keep 2 cores busy.
test: all asan unit | packages-run packages-test packages-fonts ## Run the tests under sanitizers (PYTEST_FLAGS)
	$(call pytest,build/asan,not slow,6)

test-slow: all asan | packages-run packages-test packages-browser packages-fonts ## Run the long tests that `make test` leaves out
	$(call pytest,build/asan,slow,auto)

test-tsan: tsan | packages-run packages-test ## Run the concurrent tests under ThreadSanitizer
	$(call pytest,build/tsan,concurrent and not slow,auto)

clean: ## Remove build/; the data of `make run` stays
	rm -rf build .pytest_cache .mypy_cache

help: ## List the targets
	@sed -n 's/^\([a-z][a-z0-9-]*\):.* ## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F '|' '{ printf "  make %-12s %s\n", $$1, $$2 }'

include $(sort $(wildcard deploy/*.mk test/*/*.mk))
