#!/usr/bin/env bash
# Follows docs/deploy.md under systemd, in the root where fresh.sh has installed the package.
set -euo pipefail
[[ $0 == /opt/test/booted.sh ]] || { echo "Only fresh.sh runs this, in its root." >&2 && exit 2; }
cd /opt/test
# shellcheck source=test/packaging/checks.sh
source checks.sh

readonly SETTINGS=/etc/wordle-golf/environment
trap '(($? == 0)) || journalctl --no-pager --lines 60' EXIT

service() {
    systemctl show --value --property "$1" wordle-golf.service
}

timer_is() {
    eventually prints "$1" systemctl is-active wordle-golf-tick.timer
}

health_has() {
    curl --silent http://127.0.0.1:8080/health | grep -E "$1"
}

is_serving() {
    eventually health_has '"database": ?"ok"' && timer_is active
}

is_replaced() {
    [[ $(service MainPID) != @(0|"$1") ]]
}

before_configuration() {
    check "only root can read the settings" prints 'root 600' stat -c '%U %a' $SETTINGS
    check "the service is enabled" systemctl --quiet is-enabled wordle-golf
    check "unconfigured, it is skipped" prints inactive service ActiveState
    check "and says why" eventually journalctl --grep 'set SLACK_SIGNING_SECRET'
    check "and the timer is off" timer_is inactive

    echo SLACK_API_URL=http://127.0.0.1:9000/api/ >>$SETTINGS
    echo SLACK_SIGNING_SECRET=alone >>$SETTINGS
    systemctl restart wordle-golf || true
    check "half configured, it fails" eventually prints failed service ActiveState
    check "and does not try again" prints 0 service NRestarts
}

play() {
    wordle-golf-admin create-database
    ./wordle-golf-sandbox serve --port 9000 --clock-file /opt/test/clock \
        --cron-secret "$(sed -n 's/^CRON_SECRET=//p' $SETTINGS)" &
    eventually test -s clock
    sandbox_settings /opt/test/clock >>$SETTINGS
    systemctl restart wordle-golf

    check "configured, it serves" is_serving
    check "under its own user" prints wordle-golf stat -c %U "/proc/$(service MainPID)"
    check "confined" grep -q '^Seccomp:.2' "/proc/$(service MainPID)/status"
    check "the timer ticks" eventually health_has '"last_tick_seconds": ?[0-9]'
    check "it plays a round" plays_round ./wordle-golf-sandbox
    check "doctor is content" wordle-golf-admin doctor
}

crash_and_upgrade() {
    local process settings
    process=$(service MainPID)
    kill -KILL "$process"
    check "killed, it comes back" eventually is_replaced "$process"
    check "with its timer" is_serving

    process=$(service MainPID) settings=$(<$SETTINGS)
    dpkg --install wordle-golf.deb >/dev/null
    check "an upgrade restarts it" eventually is_replaced "$process"
    check "with its timer" is_serving
    check "and keeps the settings" prints "$settings" cat $SETTINGS
    check "and has the package's version" prints \
        "wordle-golf $(dpkg-deb --field wordle-golf.deb Version)" wordle-golf --version
    check "and the scores" grep -q UALICE <(wordle-golf-admin export)
}

back_up_and_restore() {
    local exported backup action
    systemctl stop wordle-golf
    exported=$(wordle-golf-admin export | grep '"score"')
    backup=$(wordle-golf-admin backup)
    for action in stop start; do
        systemctl "$action" wordle-golf
        wordle-golf-admin erase-workspace --team T1 --yes
        check "a backup is restored after a $action" wordle-golf-admin restore-backup "$backup"
        check "with the same scores" prints "$exported" grep '"score"' <(wordle-golf-admin export)
    done
    check "after which it serves" is_serving
    check "and doctor is content" eventually wordle-golf-admin doctor
}

use_socket_mode() {
    sed -i '/^SLACK_SIGNING_SECRET=/d' $SETTINGS
    echo SLACK_APP_TOKEN=xapp-sandbox >>$SETTINGS
    systemctl restart wordle-golf
    check "with an app token and no signing secret, it serves" is_serving
    check "and holds a socket" eventually health_has '"socket": ?"connected"'
    check "over which it plays a round" plays_round ./wordle-golf-sandbox
    check "and doctor is content" wordle-golf-admin doctor
}

remove() {
    dpkg --remove wordle-golf >/dev/null
    check "removal stops the service" prints inactive service ActiveState
    check "and the timer" timer_is inactive
    check "and keeps the settings" test -s $SETTINGS
    dpkg --purge wordle-golf >/dev/null
    check "purging leaves no file" prints '' find /etc /usr /var/cache -name 'wordle-golf*'
}

before_configuration
play
crash_and_upgrade
back_up_and_restore
use_socket_mode
remove
