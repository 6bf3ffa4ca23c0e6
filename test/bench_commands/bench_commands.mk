# `make bench-commands`: how long each /wordle command takes in a large, old channel.

.PHONY: bench-commands bench-recount bench-import bench-weeks bench-archive bench-pages

bench-commands: all | packages-run packages-test ## Time every command on 5 years of scores
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_commands.py

bench-recount: all | packages-run packages-test ## Time a recount of 3 years of 200 players
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_recount.py

bench-import: all | packages-run packages-test ## Time the import of 100,000 scores, and a million
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_import.py

bench-weeks: all | packages-run packages-test ## Time matches and teams for 1,000 players
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_weeks.py

bench-archive: all | packages-run packages-test ## Time an export and restore of 1,000 players
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_archive.py

bench-pages: all | packages-run packages-test ## Time each web page of 1,000 players and 3 years
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_pages.py
