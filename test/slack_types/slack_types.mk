# `make check-types`: what the transcripts send, against the types of Slack's own SDK.

SLACK_TYPES := test/slack_types

.PHONY: check-types

build/slack_types/.installed: $(SLACK_TYPES)/package.json $(SLACK_TYPES)/package-lock.json
	$(npm_install)

check-types: asan build/slack_types/.installed | packages-run packages-test packages-fonts ## Check every payload against @slack/types
	$(Q)rm -rf build/slack_types/payloads && mkdir build/slack_types/payloads
	$(Q)WORDLE_GOLF_PAYLOADS=$(call quote,$(CURDIR)/build/slack_types/payloads) \
		WORDLE_GOLF_BUILD=$(call quote,$(CURDIR)/build/asan) $(PYTHON) -m pytest -q -n auto \
		test/scenarios/test_transcripts.py::test_transcript
	$(Q)$(PYTHON) $(SLACK_TYPES)/check_types.py build/slack_types
