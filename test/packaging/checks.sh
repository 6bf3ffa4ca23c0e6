# shellcheck shell=bash
# What the scripts of this directory share.

readonly WAIT_SECONDS=90

fail() {
    echo "FAIL  $*" >&2
    exit 1
}

# check CLAIM COMMAND... ends the script unless the command succeeds.
check() {
    "${@:2}" || fail "$1"
    echo "ok    $1"
}

eventually() {
    local deadline=$((SECONDS + WAIT_SECONDS))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

prints() {
    [[ $("${@:2}") == "$1" ]]
}

# The settings of a server that plays against a sandbox on port 9000, with clock file $1.
sandbox_settings() {
    printf '%s\n' SLACK_API_URL=http://127.0.0.1:9000/api/ SLACK_BOT_TOKEN=xoxb-sandbox \
        SLACK_SIGNING_SECRET=sandbox-signing-secret "WORDLE_GOLF_CLOCK_FILE=$1"
}

# Passes on a transcript of the demonstration round, which must end in a picture.
shows_picture() {
    awk '{ print } /\(file\): round-[0-9]+-scorecard\.png/ { seen = 1 } END { exit !seen }'
}

# plays_round SANDBOX_PROGRAM, with the server on port 8080.
plays_round() {
    "$1" chat --url http://127.0.0.1:9000 --server http://127.0.0.1:8080 --demo </dev/null |
        shows_picture | tail -n 25
}
