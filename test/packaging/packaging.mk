# The checks of what deploy/ holds. Neither is part of `make test`.

.PHONY: check-deploy test-fresh

check-deploy: deb | packages-deploy ## Validate the package, units, Compose and Kubernetes files
	$(Q)test/packaging/validate.sh build/wordle-golf_$(VERSION)_*.deb

test-fresh: all deb | packages-run packages-fresh ## As root: try bare Debian 12 roots (STAGES)
	$(Q)test/packaging/fresh.sh $(STAGES)
