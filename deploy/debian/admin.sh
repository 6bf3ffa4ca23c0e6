#!/bin/bash
# Looks after the Debian package's service.
set -euo pipefail

readonly SETTINGS=/etc/wordle-golf/environment START_SECONDS=60

usage() {
    cat <<'END'
Usage: sudo wordle-golf-admin COMMAND

  create-database   Make the service's database in this host's Postgres, unless it is there.
  configure         Store the NAME=value lines of standard input, and restart the service.
  is-configured     Succeed if Slack's secrets are set.
  SUBCOMMAND ...    Run one of `wordle-golf --help` with the service's user and settings, such as
                    doctor, status, backup or restore-backup FILE.
END
}

fail() {
    echo "wordle-golf-admin: $*" >&2
    exit 1
}

as_postgres() {
    (cd / && runuser -u postgres -- "$@")
}

has() {
    [[ $(as_postgres psql --no-psqlrc --tuples-only --no-align --command "SELECT 1 FROM $1") ]]
}

# In place of any earlier value, quoted as systemd reads it.
store() {
    local name=$1 value=${2//\\/\\\\} kept
    kept=$(grep -vE "^$name(_FILE)?=" $SETTINGS)
    printf '%s\n%s="%s"\n' "$kept" "$name" "${value//\"/\\\"}" | install -m 600 /dev/stdin $SETTINGS.new
    mv $SETTINGS.new $SETTINGS
}

# `make run` installs Postgres without the cluster that Debian would make.
create_database() {
    local version port
    version=$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1 | cut -d / -f 5)
    [[ $version != '*' ]] || fail "Postgres is not installed: apt install postgresql"
    if [[ -z $(pg_lsclusters --no-header) ]]; then
        pg_createcluster --locale C.UTF-8 "$version" main >/dev/null
        systemctl daemon-reload
    fi
    systemctl --quiet enable postgresql
    systemctl start "postgresql@$(pg_lsclusters --no-header | awk 'NR == 1 { print $1 "-" $2 }')"
    port=$(as_postgres psql --no-psqlrc --tuples-only --no-align --command 'SHOW port')
    [[ $port == 5432 ]] || store PGPORT "$port"
    has "pg_roles WHERE rolname = 'wordle-golf'" || as_postgres createuser wordle-golf
    has "pg_database WHERE datname = 'wordle-golf'" ||
        as_postgres createdb --owner wordle-golf --template template0 --encoding UTF8 --locale C \
            wordle-golf
}

# The service's user may be unable to read the caller's file, so it gets a copy.
run_subcommand() {
    local i file
    for ((i = 2; i <= $#; i++)); do
        file=${!i}
        if [[ $1 == @(restore|restore-backup|import) && ($file == - || -e $file) ]]; then
            copy=$(mktemp --directory)
            trap 'rm -rf "$copy"' EXIT
            cat -- "$file" >"$copy/$(basename -- "$file")"
            chown -R wordle-golf "$copy"
            set -- "${@:1:i-1}" "$copy/$(basename -- "$file")" "${@:i+1}"
            break
        fi
    done
    systemd-run --quiet --pipe --wait --collect --uid wordle-golf \
        -p EnvironmentFile=$SETTINGS -p StateDirectory=wordle-golf -p StateDirectoryMode=0700 \
        -p WorkingDirectory=/var/lib/wordle-golf \
        -p Environment=WORDLE_GOLF_BACKUPS=/var/lib/wordle-golf/backups wordle-golf "$@" \
        </dev/null | cat
}

configure() {
    local line report deadline=$((SECONDS + START_SECONDS))
    while IFS= read -r line; do
        [[ $line =~ ^([A-Za-z_][A-Za-z0-9_]*)=(.*)$ ]] || fail "expected NAME=value on each line"
        store "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
    done
    systemctl --quiet enable wordle-golf
    systemctl restart wordle-golf
    until report=$(run_subcommand doctor); do
        ((SECONDS < deadline)) || fail "the service is set up, but is not well:"$'\n'"$report"
        sleep 2
    done
    echo "$report"
}

case ${1-} in
'' | -h | --help | help) usage && exit ;;
esac
((EUID == 0)) || fail "this needs root: sudo wordle-golf-admin $1"
case $1 in
create-database) create_database ;;
configure) configure ;;
is-configured) grep -qE '^(SLACK_APP_TOKEN|SLACK_SIGNING_SECRET)(_FILE)?=.' $SETTINGS ;;
*) run_subcommand "$@" ;;
esac
