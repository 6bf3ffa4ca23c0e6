# The server with one more migration, marked incompatible, for test_upgrades.py.

NEWER_MIGRATIONS := $(MIGRATIONS) test/integration/9001_split_cards.sql

build/gen/newer.c: $(SCRIPTS)/embed-migrations.sh $(NEWER_MIGRATIONS) build/gen/migration-files
	$(Q)$< $(NEWER_MIGRATIONS) >$@

# The linker takes these migrations, and so leaves out the archive's.
build/asan/test/wordle-golf-newer: $(call objects,build/asan,$(SERVER_SOURCES) build/gen/newer.c) \
		build/asan/libwordle-golf.a
	$(call link,$(SERVER_PACKAGES))

asan: build/asan/test/wordle-golf-newer
