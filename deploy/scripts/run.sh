#!/usr/bin/env bash
# `make run` and the targets that go with it, from the top of the checkout.
#   run.sh                 serve Slack if its secrets are set, or else play in the sandbox
#   run.sh chat [NAME]     join the sandbox that is running
#   run.sh doctor          check the bot that is serving Slack
#   run.sh selftest ...    post samples with the token in .env
#   run.sh stop            stop the bot that is serving Slack from its private Postgres
#   run.sh SUBCOMMAND ...  run another of wordle-golf's on that bot's data, stopped or running
# WORDLE_GOLF_DATA moves the data, and WORDLE_GOLF_BUILD names another build than build/.
set -euo pipefail

scripts=$(dirname "$0")
# shellcheck source=deploy/scripts/dotenv.sh
source "$scripts/dotenv.sh"

readonly DEFAULT_PORT=8080 START_SECONDS=30 FIRST_PUZZLE_TIME=1624060800
readonly MANY_WORKSPACES=(SLACK_CLIENT_ID SLACK_CLIENT_SECRET WORDLE_GOLF_TOKEN_KEY)
readonly WORKSPACE_SETTINGS=(SLACK_APP_TOKEN SLACK_SIGNING_SECRET SLACK_BOT_TOKEN WORDLE_GOLF_URL
    "${MANY_WORKSPACES[@]}")

children=() # newest first, which is the order to stop them in
cluster=''
scratch=''

fail() {
    echo "$*" >&2
    exit 1
}

stop_everything() {
    trap '' INT TERM HUP PIPE
    local child
    for child in "${children[@]}"; do
        kill "$child" 2>/dev/null || true
        wait "$child" 2>/dev/null || true
    done
    if [[ -n $cluster ]]; then
        "$scripts/postgres.sh" stop "$cluster"
    fi
    if [[ -n $scratch ]]; then
        rm -rf "$scratch"
    fi
}

# Starts a program that ends with this script, even if the script is killed outright.
start() {
    setpriv --pdeathsig TERM "$@" <&0 9>&- &
    children=("$!" "${children[@]}")
}

# Waits for the program started last to end, and returns its status.
finish() {
    local status=0
    wait "${children[0]}" || status=$?
    children=("${children[@]:1}")
    return "$status"
}

# await WHAT LOG FILE PATTERN waits for the program started last to write PATTERN to FILE.
await() {
    local deadline=$((SECONDS + START_SECONDS))
    until grep -qs "$4" "$3"; do
        if ! kill -0 "${children[0]}" 2>/dev/null || ((SECONDS > deadline)); then
            tail -n 20 "$2" >&2
            fail "The $1 did not start."
        fi
        sleep 0.05
    done
}

# Outside the checkout, which `git clean` empties and which Postgres's user may be unable to enter.
data_directory() {
    if [[ -n ${WORDLE_GOLF_DATA-} ]]; then
        realpath -m "$WORDLE_GOLF_DATA"
    elif ((EUID == 0)); then
        echo /var/lib/wordle-golf-run
    else
        echo "${XDG_DATA_HOME:-$HOME/.local/share}/wordle-golf"
    fi
}

# Each checkout has its own, since each may have another schema.
sandbox_directory() {
    echo "$(data_directory)/sandbox-$(pwd -P | sha256sum | cut -c 1-8)"
}

# Takes a directory for this run. Fails if another run has it.
claim() {
    (umask 022 && mkdir -p "$1") || fail "Cannot create $1; set WORDLE_GOLF_DATA to another place."
    exec 9>>"$1/lock"
    flock --nonblock 9 && echo $$ >"$1/lock"
}

start_cluster() {
    unset "${!PG@}" "${!DATABASE_URL@}" # libpq would prefer some of these to the private socket
    cluster=$1/postgres
    DATABASE_URL=$("$scripts/postgres.sh" start "$cluster" 9>&-)
    export DATABASE_URL
}

# pg_dump must be of the cluster's version, which after an upgrade of Debian is not the newest.
prepare_backups() {
    export WORDLE_GOLF_BACKUPS=${WORDLE_GOLF_BACKUPS:-$(data_directory)/backups}
    (umask 022 && mkdir -p "$(data_directory)")
    if ! setting_is_given DATABASE_URL; then
        PATH=$("$scripts/postgres.sh" path "$(data_directory)/slack/postgres")
    fi
}

# Uses the private Postgres of a bot that is running. Fails if there is none.
join_cluster() {
    unset "${!PG@}"
    DATABASE_URL=$("$scripts/postgres.sh" url "$(data_directory)/slack/postgres") || return
    export DATABASE_URL
}

any_given() {
    local name
    for name in "$@"; do
        if setting_is_given "$name"; then
            return 0
        fi
    done
    return 1
}

require_slack_settings() {
    local needed=(SLACK_SIGNING_SECRET SLACK_BOT_TOKEN) missing=() name
    if any_given SLACK_APP_TOKEN; then
        needed=(SLACK_BOT_TOKEN)
    elif any_given "${MANY_WORKSPACES[@]}" ||
        { any_given WORDLE_GOLF_URL && ! any_given SLACK_BOT_TOKEN; }; then
        needed=(SLACK_SIGNING_SECRET "${MANY_WORKSPACES[@]}" WORDLE_GOLF_URL)
    fi
    for name in "${needed[@]}"; do
        setting_is_given "$name" || missing+=("$name")
    done
    if ((${#missing[@]})); then
        fail "Only some of Slack's settings are given. Missing: ${missing[*]}
Add them to the environment or .env, run \`make connect\`, or remove the rest to play in the sandbox."
    fi
}

in_foreground_of_terminal() {
    local group foreground
    [[ -t 0 ]] && read -r _ _ _ _ group _ _ foreground _ <"/proc/$$/stat" &&
        [[ $group == "$foreground" ]]
}

fill_in_settings() {
    if ! setting_is_given CRON_SECRET; then
        CRON_SECRET=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')
        export CRON_SECRET
    fi
    export WORDLE_GOLF_TICK_SECONDS=${WORDLE_GOLF_TICK_SECONDS:-60}
}

serve_slack() {
    require_slack_settings
    prepare_backups
    if setting_is_given DATABASE_URL; then
        echo "Data: in the database that DATABASE_URL names"
    else
        local directory
        directory=$(data_directory)/slack
        claim "$directory" || fail "Another \`make run\` is serving Slack from $directory."
        start_cluster "$directory"
        echo "Data: $directory (kept across restarts and \`make clean\`)"
        echo "      DATABASE_URL='$DATABASE_URL'"
    fi
    echo "Backups: $WORDLE_GOLF_BACKUPS"
    fill_in_settings
    if [[ -z ${PORT-} ]] && port_is_taken "$DEFAULT_PORT"; then
        echo "Port $DEFAULT_PORT is taken, so the server takes a free one. Set PORT to choose it."
        export PORT=0
    fi

    echo "Serving Slack, with a tick every $WORDLE_GOLF_TICK_SECONDS s. Ctrl-C stops it."
    start "$build/wordle-golf" serve </dev/null
    # Only a terminal's end of input stops the bot: under nohup or a supervisor there is no input.
    while in_foreground_of_terminal && kill -0 "${children[0]}" 2>/dev/null; do
        read -r -t 1 || (($? > 128)) || return 0
    done
    finish
}

run_doctor() {
    any_given "${WORKSPACE_SETTINGS[@]}" || fail "Slack is not set up yet: \`make connect\` does that."
    prepare_backups
    setting_is_given DATABASE_URL || join_cluster ||
        fail "The bot is not running. Start it with \`make run\` in another terminal."
    fill_in_settings
    exec "$build/wordle-golf" doctor
}

run_subcommand() {
    prepare_backups
    if ! setting_is_given DATABASE_URL && ! join_cluster; then
        claim "$(data_directory)/slack" || fail "The bot is starting or stopping. Try again."
        start_cluster "$(data_directory)/slack"
    fi
    start "$build/wordle-golf" "$@"
    finish
}

stop_bot() {
    local lock
    lock=$(data_directory)/slack/lock
    if [[ -e $lock ]] && ! flock --nonblock "$lock" true; then
        echo "Stopping the bot that \`make run\` started." >&2
        kill "$(<"$lock")"
        flock --wait "$START_SECONDS" "$lock" true || fail "It did not stop. Press Ctrl-C there."
    fi
}

# Prints a CSV of 400 days of made-up scores, up to the day before yesterday.
make_up_a_season() {
    awk -v today=$((($(date +%s) - FIRST_PUZZLE_TIME) / 86400)) 'BEGIN {
        srand(1)
        players = split("alice bob carol dave erin frank", names)
        print "player,puzzle,score"
        for (puzzle = today - 401; puzzle < today - 1; puzzle++) {
            word = rand() + rand()
            for (i = 1; i <= players; i++) {
                score = int(1.2 + word + i / 10 + 1.4 * (rand() + rand() + rand()))
                if (rand() > 0.015 * i)
                    print names[i] "," puzzle "," (score > 6 ? "X" : score)
            }
        }
    }'
}

play_in_sandbox() {
    local directory
    directory=$(sandbox_directory)
    if claim "$directory"; then
        echo "Data: $directory (kept across restarts and \`make clean\`)"
    else
        scratch=$(mktemp -d /tmp/wordle-golf-run.XXXXXX)
        chmod 711 "$scratch"
        directory=$scratch
        echo "Another \`make run\` has the sandbox, and \`make chat\` joins it."
        echo "Data: $directory (a separate game, removed at the end)"
    fi
    echo "Slack's secrets are not set, so the server plays against a stand-in for Slack."
    unset "${!SLACK_@}" "${!CRON_SECRET@}" "${!WORDLE_GOLF_@}"
    start_cluster "$directory"

    local is_new=false
    [[ -e $directory/clock ]] || is_new=true
    rm -f "$directory/sandbox.port"
    start "$build/wordle-golf-sandbox" serve --port 0 --port-file "$directory/sandbox.port" \
        --clock-file "$directory/clock" --tick-seconds 60 </dev/null >"$directory/sandbox.log" 2>&1
    await sandbox "$directory/sandbox.log" "$directory/sandbox.port" '[0-9]'
    local sandbox port=$((20000 + RANDOM % 10000))
    while port_is_taken $port; do
        port=$((port + 1))
    done
    sandbox=http://127.0.0.1:$(<"$directory/sandbox.port")

    SLACK_API_URL=$sandbox/api/ SLACK_SIGNING_SECRET=sandbox-signing-secret \
        SLACK_BOT_TOKEN=xoxb-sandbox CRON_SECRET=sandbox-cron-secret \
        WORDLE_GOLF_CLOCK_FILE=$directory/clock WORDLE_GOLF_BIND=127.0.0.1 PORT=$port \
        WORDLE_GOLF_URL=http://127.0.0.1:$port \
        start "$build/wordle-golf" serve </dev/null >"$directory/server.log" 2>&1
    await server "$directory/server.log" "$directory/server.log" 'listening on .*:[0-9]'
    if $is_new; then
        make_up_a_season >"$directory/season.csv"
        "$build/wordle-golf" import --team T1 --channel CWORDLE --player alice=UALICE \
            --player bob=UBOB --player carol=UCAROL --yes "$directory/season.csv" >/dev/null
        echo "#wordle has a made-up season behind it, for its web pages to show."
    fi

    echo "Server: http://127.0.0.1:$port, logging to $directory/server.log"
    if [[ -z $scratch ]]; then
        echo "A second player joins from another terminal with: make chat AS=bob"
    fi
    echo
    start "$build/wordle-golf-sandbox" chat --url "$sandbox" --server "http://127.0.0.1:$port" --demo
    finish
}

join_chat() {
    local directory
    directory=$(sandbox_directory)
    if [[ ! -s $directory/sandbox.port ]] || flock --nonblock "$directory/lock" true; then
        fail "No sandbox is running. Start one with \`make run\` in another terminal."
    fi
    exec "$build/wordle-golf-sandbox" chat --url "http://127.0.0.1:$(<"$directory/sandbox.port")" \
        --as "${1:-bob}"
}

if [[ -e .env ]]; then
    dotenv_load .env
fi
build=${WORDLE_GOLF_BUILD:-build}
export no_proxy=127.0.0.1${no_proxy:+,$no_proxy}${NO_PROXY:+,$NO_PROXY}

if [[ ${1-} == chat ]]; then
    join_chat "${2-}"
elif [[ ${1-} == doctor ]]; then
    run_doctor
elif [[ ${1-} == selftest ]]; then
    exec "$build/wordle-golf" "$@"
elif [[ ${1-} == stop ]]; then
    stop_bot
    exit
fi

trap stop_everything EXIT
if (($#)); then
    run_subcommand "$@"
    exit
fi
trap 'exit 0' INT TERM HUP
if any_given "${WORKSPACE_SETTINGS[@]}"; then
    serve_slack
else
    play_in_sandbox
fi
