#!/usr/bin/env bash
# Runs a private PostgreSQL cluster that needs no system service and no free port.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: postgres.sh start DIR [--port N] [SETTING=VALUE...]
           Start the cluster in DIR/data, creating it if need be, and print its connection string.
           It listens on a private socket; --port adds 127.0.0.1:N, open to every local user.
           The string stays the same from one start to the next. The log is DIR/postgres.log.
       postgres.sh url DIR
           Print the connection string of a cluster that is running, or else fail.
       postgres.sh path DIR
           Print PATH, led by the programs of the cluster's version.
       postgres.sh stop DIR [fast|immediate]
       postgres.sh exec PROGRAM [ARGUMENT...]
           Run psql, pg_basebackup, pgbouncer or the like as the user who runs the clusters.
As root, that user is postgres or nobody, and must be able to reach DIR.
POSTGRES_BIN names the directory of initdb and pg_ctl, if it is an unusual one.
END
    exit 2
}

fail() {
    echo "postgres.sh: $*" >&2
    exit 1
}

# Prefers the major version that made the cluster, since no other can open it.
find_programs() {
    local made_by='' newest candidate
    if [[ -f ${data-}/PG_VERSION ]]; then
        made_by=/usr/lib/postgresql/$(<"$data/PG_VERSION")/bin
    fi
    newest=$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
    for candidate in "${POSTGRES_BIN-}" "$made_by" "${newest%/*}" \
        "$(pg_config --bindir 2>/dev/null)"; do
        if [[ -n $candidate && -x $candidate/initdb ]]; then
            PATH=$candidate:$PATH
            return
        fi
    done
    command -v initdb >/dev/null || fail "PostgreSQL is not installed; if it is, set POSTGRES_BIN"
}

# Postgres refuses to run as root.
choose_owner() {
    owner=$EUID
    become_owner=()
    if ((EUID == 0)); then
        local name=nobody
        if id postgres >/dev/null 2>&1; then
            name=postgres
        fi
        owner=$(id -u "$name")
        become_owner=(setpriv --reuid "$owner" --regid "$(id -g "$name")" --clear-groups)
    fi
}

as_owner() {
    (cd / && exec "${become_owner[@]}" "$@")
}

locate() {
    directory=$(cd "$1" && pwd -P)
    data=$directory/data
    log=$directory/postgres.log
    # A socket's path holds about 100 bytes, which DIR alone may exceed.
    sockets=/tmp/wordle-golf-pg-$(printf '%s' "$EUID$directory" | sha256sum | cut -c 1-16)
    find_programs
}

# Whoever can enter this directory is the database's superuser.
make_socket_directory() {
    if mkdir -m 700 "$sockets" 2>/dev/null; then
        chown "$owner" "$sockets"
    fi
    [[ $(stat -c '%F %u %a' "$sockets") == "directory $owner 700" ]] ||
        fail "$sockets is not a private directory of ours; remove it"
}

# Under another name until it is whole, so that an interrupted start leaves no broken cluster.
create() {
    rm -rf "$data.new"
    install -d -m 700 -o "$owner" "$data.new"
    as_owner initdb --pgdata "$data.new" --username postgres --auth trust --encoding UTF8 \
        --no-locale "$@" >>"$log" 2>&1 || fail "initdb failed: $(tail -n 5 "$log")"
    echo "include 'private.conf'" | as_owner tee -a "$data.new/postgresql.conf" >/dev/null
    mv -T "$data.new" "$data"
}

# After a crash or a reboot, the number in the pid file may be some other process's.
is_running() {
    local pid
    pid=$(head -n 1 "$data/postmaster.pid" 2>/dev/null) || return 1
    if [[ -d /proc/self ]]; then
        grep -qszxF -- "$data" "/proc/$pid/cmdline"
    else
        as_owner pg_ctl status --pgdata "$data" >/dev/null
    fi
}

configure() {
    local setting value
    for setting in "$@"; do
        value=${setting#*=}
        value=${value//\\/\\\\}
        echo "${setting%%=*} = '${value//\'/\'\'}'"
    done | as_owner tee "$data/private.conf" >/dev/null
}

start() {
    local port=5432 addresses='' settings=() initdb_flags=()
    (umask 022 && mkdir -p "$1")
    locate "$1"
    shift
    while (($#)); do
        case $1 in
        --port)
            [[ ${2-} =~ ^[0-9]+$ ]] || usage
            port=$2 addresses=127.0.0.1
            shift
            ;;
        fsync=off) settings+=("$1") initdb_flags=(--no-sync) ;;
        ?*=*) settings+=("$1") ;;
        *) usage ;;
        esac
        shift
    done

    if ((EUID == 0)); then
        chmod o+x "$directory"
        as_owner test -x "$directory" ||
            fail "$(id -nu "$owner") cannot reach $directory: a directory above it is closed"
    fi
    if ! is_running; then
        [[ -e $log ]] || install -m 600 -o "$owner" /dev/null "$log"
        [[ -d $data ]] || create "${initdb_flags[@]}"
        make_socket_directory
        rm -f "$data/postmaster.pid" "$sockets"/.s.PGSQL.*
        configure "port=$port" "listen_addresses=$addresses" "unix_socket_directories=$sockets" \
            "${settings[@]}"
        as_owner pg_ctl start --pgdata "$data" --log "$log" --wait --silent </dev/null >&2 ||
            fail "PostgreSQL did not start: $(tail -n 5 "$log")"
    fi
    url "$directory"
}

url() {
    [[ -d $1 ]] && locate "$1" && is_running || return 1
    echo "host=$sockets port=$(sed -n 4p "$data/postmaster.pid") user=postgres dbname=postgres"
}

stop() {
    [[ -d $1 ]] || return 0
    locate "$1"
    if is_running; then
        as_owner pg_ctl stop --pgdata "$data" --mode "${2:-fast}" --wait --silent
    fi
    rm -rf "$sockets"
}

(($# >= 2)) || usage
trap 'exit 130' INT # Ctrl-C is not a failure of initdb's to report
choose_owner
case $1 in
start) start "${@:2}" ;;
url) url "$2" ;;
stop) stop "${@:2}" ;;
path)
    data=$2/data
    find_programs
    echo "$PATH"
    ;;
exec)
    find_programs
    cd /
    PATH=$PATH:/usr/sbin exec "${become_owner[@]}" "${@:2}"
    ;;
*) usage ;;
esac
