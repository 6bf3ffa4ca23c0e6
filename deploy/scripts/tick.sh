#!/bin/sh
# Asks a server to do what is due. Installed as wordle-golf-tick, for timers and CronJobs.
#   wordle-golf-tick [URL]    by default, the server that PORT and WORDLE_GOLF_BIND describe
set -eu

if [ -n "${CRON_SECRET_FILE-}" ]; then
    CRON_SECRET=$(sed '1s/^\xEF\xBB\xBF//' "$CRON_SECRET_FILE")
fi
if [ -z "${CRON_SECRET-}" ]; then
    echo "wordle-golf-tick: neither CRON_SECRET nor CRON_SECRET_FILE is set" >&2
    exit 1
fi

case ${WORDLE_GOLF_BIND:-0.0.0.0} in
0.0.0.0) host=127.0.0.1 ;;
::) host='[::1]' ;;
*:*) host=[$WORDLE_GOLF_BIND] ;;
*) host=$WORDLE_GOLF_BIND ;;
esac
server=${1:-http://$host:${PORT:-8080}}

# printf is built into the shell, so the secret is in no process's command line.
printf 'X-Cron-Secret: %s' "$CRON_SECRET" | tr -d '\r\n' |
    curl --disable --silent --show-error --fail-with-body --globoff --noproxy '*' --max-time 10 \
        --header @- --request POST --write-out '\n' --url "${server%/}/cron/tick"
