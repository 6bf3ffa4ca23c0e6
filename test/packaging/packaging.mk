# The checks of what deploy/ holds. None is part of `make test`.

.PHONY: check-deploy test-fresh test-debian

check-deploy: deb | packages-deploy ## Validate the package, units, Compose and Kubernetes files
	$(Q)test/packaging/validate.sh build/wordle-golf_$(VERSION)_*.deb

test-fresh: all deb | packages-run packages-fresh ## As root: try bare Debian 12 roots (STAGES)
	$(Q)test/packaging/fresh.sh $(STAGES)

test-debian: | packages-fresh ## As root: build and test on bare Debian 12 and 13 (STAGES)
	$(Q)for suite in bookworm trixie; do \
		SUITE=$$suite test/packaging/fresh.sh $(or $(STAGES),clone service) || exit; done
