# `make install`, `make uninstall`, `make deb`, `make service` and `make version`.

PREFIX ?= /usr/local

# The server looks for its helpers in ../libexec/wordle-golf/, so only the prefix can be moved.
installed = $(call quote,$(DESTDIR)$(PREFIX)/$1)
HELPERS := libexec/wordle-golf
HELPER_PROGRAMS := build/wordle-golf-scorecard build/wordle-golf-reader
MANUAL := share/doc/wordle-golf
MAN_PAGE := share/man/man1/wordle-golf.1
MANUAL_FILES := $(wildcard README.md CHANGELOG.md docs/*.md docs/*.png docs/maintainers/*.md) \
	core/rooms/words/LICENSE.scowl deploy/alerts.yml deploy/cloud-run.md deploy/slack-manifest.json

.PHONY: install uninstall deb service version

version: ## Print the version that a build gets
	@echo $(VERSION)

install: build/wordle-golf $(HELPER_PROGRAMS) ## Install under PREFIX (and DESTDIR)
	$(Q)install -D build/wordle-golf $(call installed,bin/wordle-golf)
	$(Q)install -D -t $(call installed,$(HELPERS)) $(HELPER_PROGRAMS)
	$(Q)install $(SCRIPTS)/tick.sh $(call installed,$(HELPERS)/wordle-golf-tick)
	$(Q)install -D -m 644 deploy/wordle-golf.1 $(call installed,$(MAN_PAGE))
	$(Q)$(foreach file,$(MANUAL_FILES),\
		install -D -m 644 $(file) $(call installed,$(MANUAL)/$(file:core/rooms/words/%=%)) &&) true
	@echo "  INSTALL" $(call installed,bin/wordle-golf)

uninstall: ## Remove what `make install` put there
	$(Q)rm -f $(call installed,bin/wordle-golf) $(call installed,$(MAN_PAGE))
	$(Q)rm -rf $(call installed,$(HELPERS)) $(call installed,$(MANUAL))

# The project has no address of its own. Whoever publishes the package should give theirs.
DEB_MAINTAINER ?= Wordle Golf <maintainer@wordle-golf.invalid>

deb: build/wordle-golf $(HELPER_PROGRAMS) | packages-deb ## Build a Debian package in build/
	$(Q)rm -rf build/deb build/wordle-golf_*.deb
	$(Q)$(MAKE) -s install PREFIX=/usr DESTDIR=build/deb/debian/wordle-golf >/dev/null
	$(Q)deploy/debian/build.sh build/deb $(VERSION) $(call quote,$(DEB_MAINTAINER))

service: all deb | packages-run ## Turn the bot of `make connect` into a service that starts at boot
	@exec $(SCRIPTS)/service.sh build/wordle-golf_$(VERSION)_*.deb
