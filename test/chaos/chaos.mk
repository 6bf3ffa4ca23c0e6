.PHONY: chaos

chaos: asan | packages-run packages-test ## Play 10 days in 50 channels amid failures (SEED=1, SOCKET=1)
	$(Q)PYTHONPATH=test $(PYTHON) test/chaos/chaos_run.py --seed $(or $(SEED),1) \
		$(if $(SOCKET),--socket)
