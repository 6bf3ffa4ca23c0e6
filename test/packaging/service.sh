#!/usr/bin/env bash
# Follows docs/small-team.md under systemd, in the root where fresh.sh has had `make run` play.
set -euo pipefail
[[ $0 == /opt/test/booted.sh ]] || { echo "Only fresh.sh runs this, in its root." >&2 && exit 2; }
cd /opt/test
# shellcheck source=test/packaging/checks.sh
source checks.sh

readonly CHECKOUT=/home/player/wordle-golf
readonly SANDBOX=$CHECKOUT/build/wordle-golf-sandbox
trap '(($? == 0)) || journalctl --no-pager --lines 60' EXIT

as_player() {
    runuser --login player --command "cd $CHECKOUT && $1"
}

shares() {
    "$SANDBOX" chat --url http://127.0.0.1:9000 --as "$1" <<<'.share 4' >/dev/null || true
}

has_score() {
    grep -q "\"U${1^^}\"" <(wordle-golf-admin export --csv)
}

"$SANDBOX" serve --port 9000 &
as_player 'echo SLACK_API_URL=http://127.0.0.1:9000/api/ >.env'
eventually curl --silent http://127.0.0.1:9000/
printf '%s\n' xapp-sandbox xoxb-sandbox | as_player 'make connect' >connect.log 2>&1 &
connect=$!
check "make connect serves" eventually grep 'catching up' connect.log
shares alice
check "there is no system cluster" prints '' pg_lsclusters --no-header

check "root is told whose the scores are" grep -q 'as player' \
    <(cd $CHECKOUT && deploy/scripts/service.sh none.deb 2>&1)
check "make service succeeds" as_player 'make service'
check "and has stopped the other bot" wait "$connect"
check "it starts at boot" systemctl --quiet is-enabled wordle-golf postgresql
check "with the scores" has_score alice
shares bob
check "and the tokens" has_score bob
check "which the checkout has given up" test ! -e $CHECKOUT/.env
check "its nightly backup is private" prints 'wordle-golf 600' \
    stat -c '%U %a' /var/lib/wordle-golf/backups/*-nightly.dump
check "a second make service succeeds" as_player 'make service'
check "and keeps the scores" has_score bob
check "and doctor is content" eventually wordle-golf-admin doctor
