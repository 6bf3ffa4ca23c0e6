# `make test-browser`: the web pages in Chromium. Screenshots go to build/screenshots/.

.PHONY: test-browser

build/browser/.installed: test/browser/package.json test/browser/package-lock.json
	$(npm_install)

test-slow: build/browser/.installed

test-browser: asan build/browser/.installed | packages-run packages-test packages-browser packages-fonts ## Try the web pages in Chromium
	WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build/asan) $(PYTHON) -m pytest -q -n 2 test/browser
