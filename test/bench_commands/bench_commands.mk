# `make bench-commands`: how long each /wordle command takes in a large, old channel.

.PHONY: bench-commands

bench-commands: all | packages-run packages-test ## Time every command on 5 years of scores
	$(Q)WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build) PYTHONPATH=test \
		$(PYTHON) test/bench_commands/bench_commands.py
