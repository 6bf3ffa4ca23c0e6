#!/usr/bin/env bash
# `make connect`, from the top of the checkout: sets up Socket Mode in .env, and starts the bot.
set -euo pipefail

scripts=$(dirname "$0")
# shellcheck source=deploy/scripts/dotenv.sh
source "$scripts/dotenv.sh"

fail() {
    echo "$*" >&2
    exit 1
}

kind_of() {
    case $1 in
    *[!A-Za-z0-9._-]*) echo "not a token" ;;
    xapp-*) echo "the app-level token" ;;
    xoxb-*) echo "the bot token" ;;
    xoxp-*) echo "a user's token" ;;
    xoxe*) echo "a rotating or configuration token" ;;
    *) echo "not a token" ;;
    esac
}

# ask NAME PREFIX WHICH asks until Slack takes the token, and exports it. WHICH is for `doctor`.
ask() {
    local name=$1 prefix=$2 which=$3 token wanted
    wanted=$(kind_of "$prefix")
    while true; do
        printf '   Paste %s (%s...), which will not be shown%s: ' "$wanted" "$prefix" \
            "${!name:+, or press Enter to keep the one you have}"
        read -r token || [[ -n $token ]] || fail $'\n'"No token was given, and .env is unchanged."
        echo
        token=${token%$'\r'}
        token=${token:-${!name-}}
        if [[ $(kind_of "$token") != "$wanted" ]]; then
            echo "   That is $(kind_of "$token"). This step needs $wanted, which begins $prefix."
        elif (export "$name=$token" && exec "$server" doctor --token "$which" </dev/null); then
            export "$name=$token"
            return
        fi
    done
}

if [[ -e .env ]]; then
    dotenv_load .env
fi
server=${WORDLE_GOLF_BUILD:-build}/wordle-golf
for name in SLACK_CLIENT_ID SLACK_CLIENT_SECRET WORDLE_GOLF_TOKEN_KEY; do
    if setting_is_given "$name"; then
        fail "$name is for many workspaces, and Socket Mode serves one. Unset it, or use \`make run\`."
    fi
done
unset SLACK_APP_TOKEN_FILE SLACK_BOT_TOKEN_FILE

# Off throughout, so that a token pasted ahead of its prompt is not shown either.
if [[ -t 0 ]]; then
    trap 'stty echo' EXIT
    stty -echo
fi

cat <<END
1. Create the app: open this link, choose your workspace, and press Create.

$("$server" manifest --socket 2>&1 >/dev/null | tail -n 1)

2. On its Basic Information page, under App-Level Tokens, generate a token with any name and the
   scope connections:write.
END
ask SLACK_APP_TOKEN xapp- app
echo
echo "3. On its Install App page, install it to the workspace. That shows the Bot User OAuth Token."
ask SLACK_BOT_TOKEN xoxb- bot

dotenv_save .env SLACK_APP_TOKEN SLACK_BOT_TOKEN
cat <<'END'

4. In a Slack channel, type: /invite @wordle

The tokens are in .env, which only you can read. From now on `make run` starts the bot, and
`make doctor` checks it while it runs. To have it start at boot, run `make service`.

END
if [[ -t 0 ]]; then
    stty echo
fi
exec "$scripts/run.sh"
