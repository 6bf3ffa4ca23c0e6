.PHONY: upgrade-dump

upgrade-dump: asan | packages-run packages-test ## Dump the newest schema for the upgrade test
	PYTHONPATH=test $(PYTHON) test/upgrade/make_dump.py
