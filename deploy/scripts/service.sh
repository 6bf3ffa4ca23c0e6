#!/usr/bin/env bash
# `make service`, from the top of the checkout: installs the package, and moves the settings and
# scores of `make run` into its service. Once that has been done, it only upgrades the package.
#   service.sh PACKAGE
set -euo pipefail

scripts=$(dirname "$0")
# shellcheck source=deploy/scripts/dotenv.sh
source "$scripts/dotenv.sh"

readonly ADMIN=/usr/sbin/wordle-golf-admin

fail() {
    echo "$*" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# From a copy that apt's own user can read.
install_package() {
    local copy
    copy=$(mktemp --suffix .deb)
    install -m 644 "$1" "$copy"
    echo "Installing the package."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install \
        --no-install-recommends "$copy" </dev/null >build/service.log 2>&1 ||
        { rm "$copy" && fail "$(<build/service.log)"; }
    rm "$copy"
}

# NAME=value lines. The service cannot read a home directory, so a secret's file is read here.
settings_to_move() {
    local name value
    for name in $(compgen -e); do
        value=${!name}
        if [[ ! $name =~ $OUR_SETTINGS || -z $value ||
            $name == WORDLE_GOLF_@(DATA|BUILD|BACKUPS) ]] ||
            { [[ $name == PG* ]] && ! setting_is_given DATABASE_URL; }; then
            continue
        elif [[ $name == *_FILE && $name != @(SSL_CERT|WORDLE_GOLF_CLOCK)_FILE ]]; then
            value=$(dotenv_text "$value" | sed '1s/^\xEF\xBB\xBF//' | tr -d '\r\n')
            name=${name%_FILE}
        fi
        printf '%s=%s\n' "$name" "$value"
    done
}

choose_port() {
    if [[ -z ${PORT-} || $PORT == 0 ]]; then
        export PORT=8080
        while port_is_taken "$PORT"; do
            PORT=$((PORT + 1))
        done
    fi
}

move_scores() {
    local backup
    as_root "$ADMIN" create-database
    "$scripts/run.sh" stop
    "$scripts/run.sh" migrate >/dev/null
    backup=$(WORDLE_GOLF_BACKUPS='' "$scripts/run.sh" backup)
    echo "Moving the scores, of which $backup keeps a copy."
    as_root "$ADMIN" restore-backup - <"$backup" >/dev/null
}

[[ -d /run/systemd/system ]] || fail "This host does not run systemd. docs/deploy.md has other ways."
if [[ -e .env ]]; then
    dotenv_load .env
fi
if [[ -x $ADMIN ]] && as_root "$ADMIN" is-configured; then
    install_package "$1"
    echo "The service was set up already. It now runs this version, with its own settings and scores."
    exit
fi
setting_is_given SLACK_APP_TOKEN || setting_is_given SLACK_SIGNING_SECRET ||
    fail "Slack is not set up yet: \`make connect\` does that."
# The scores are in the home of whoever ran the bot, and anyone else would move an empty game.
[[ ! -e .env || -O .env || -n ${WORDLE_GOLF_DATA-} ]] || setting_is_given DATABASE_URL ||
    fail "Run \`make service\` as $(stat -Lc %U .env), who has the scores, and without sudo."

install_package "$1"
if ! setting_is_given DATABASE_URL; then
    move_scores
fi
choose_port
# The package listens on loopback, where the office network would lose the web pages.
if [[ ${WORDLE_GOLF_URL-} == http://* && $WORDLE_GOLF_URL != http://@(localhost|127.|\[::1\])* ]]; then
    export WORDLE_GOLF_BIND=${WORDLE_GOLF_BIND:-0.0.0.0}
fi
settings=$(settings_to_move)
# Or `make run` would start a second bot, with scores that are out of date.
if [[ -e .env ]]; then
    mv .env .env.moved
fi
as_root "$ADMIN" configure <<<"$settings"
cat <<'END'

The bot is now the service wordle-golf, which starts at boot and backs itself up each night.
Its settings are in /etc/wordle-golf/environment, and `make run` no longer starts it.

    sudo wordle-golf-admin doctor    checks it
    journalctl -u wordle-golf        shows its log
    git pull && make service         upgrades it
END
