# `make test-browser`: the install pages in Chromium. Screenshots go to build/screenshots/.

.PHONY: test-browser

test-browser: asan | packages-run packages-test packages-browser ## Add the app in Chromium
	WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build/asan) $(PYTHON) -m pytest -q test/browser
