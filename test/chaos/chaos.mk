.PHONY: chaos

SEED ?= 1

chaos: $(addprefix chaos-seed-,$(SEED)) ## Play amid failures (SEED, SHARES, CHANNELS, SOCKET=1, RELEASE=1)

chaos-seed-%: $(if $(RELEASE),all,asan) | packages-run packages-test
	$(Q)PYTHONPATH=test $(if $(RELEASE),WORDLE_GOLF_BUILD=$(CURDIR)/build) \
		$(PYTHON) test/chaos/chaos_run.py --seed $* $(if $(SOCKET),--socket) \
		$(if $(SHARES),--shares $(SHARES)) $(if $(CHANNELS),--channels $(CHANNELS))
