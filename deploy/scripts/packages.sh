#!/usr/bin/env bash
# Installs the packages that deploy/packages.txt lists for the given purposes and that are missing.
# Where it cannot install, it says what is needed and lets the build try with what is there.
set -euo pipefail

list=$(dirname "$0")/../packages.txt
policy=/usr/sbin/policy-rc.d
cluster_settings=/etc/postgresql-common/createcluster.d/wordle-golf.conf
# Daemons that come with programs we only ever run privately.
services=(pgbouncer prometheus caddy)

wanted() {
    local purpose
    for purpose in "$@"; do
        awk -v purpose="$purpose" '
            $1 == purpose { found = 1; for (i = 2; i <= NF; i++) print $i }
            END { exit !found }' "$list" || {
            echo "$list has no purpose '$purpose'" >&2
            return 1
        }
    done
}

# Prints the first choice of each entry (such as "a|b") of which no choice is installed.
missing() {
    local entry
    for entry in "$@"; do
        local choices
        IFS='|' read -ra choices <<<"$entry"
        if [[ $(dpkg-query -W -f '${db:Status-Status} ' "${choices[@]}" 2>/dev/null) != \
            ?(* )installed\ * ]]; then
            echo "${choices[0]}"
        fi
    done
}

# The size of what apt would fetch, with dependencies.
download_size() {
    apt-get -qq install --no-install-recommends --print-uris "$@" |
        awk '{ bytes += $3 } END { printf "Downloading %.0f MB in %d packages.\n", bytes / 1e6, NR }'
}

# Runs apt-get, showing a line for every 25 packages, or all that it said if it fails.
apt_with_progress() {
    local line log='' unpacked=0
    while IFS= read -r line; do
        log+=$line$'\n'
        if [[ $line == Unpacking\ * ]] && ((++unpacked % 25 == 0)); then
            echo "Unpacked $unpacked packages."
        fi
    done < <(apt-get "$@" 2>&1)
    wait $! || { printf '%s' "$log" >&2 && return 1; }
}

# Runs as root. Debian would create a system cluster and start each new daemon; hold both back.
install_quietly() {
    temporary=()
    trap 'rm -f "${temporary[@]}"' EXIT
    if [[ ! -e $policy ]]; then
        temporary+=("$policy")
        printf '#!/bin/sh\nexit 101\n' >"$policy"
        chmod 755 "$policy"
    fi
    if [[ " $* " == *" postgresql "* ]]; then
        temporary+=("$cluster_settings")
        mkdir -p "$(dirname "$cluster_settings")"
        echo 'create_main_cluster = false' >"$cluster_settings"
    fi

    export DEBIAN_FRONTEND=noninteractive
    apt-get -qq update || echo "The package lists could not all be updated; trying anyway." >&2
    download_size "$@"
    apt_with_progress -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@"

    local service
    for service in "${services[@]}"; do
        if [[ " $* " == *" $service "* ]]; then
            update-rc.d "$service" disable || echo "$service may start at the next boot." >&2
        fi
    done
}

main() {
    local text entries packages
    text=$(wanted "$@")
    mapfile -t entries <<<"$text"
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "No apt here. For '$*' you need what Debian calls: ${entries[*]%%|*}" >&2
        return
    fi

    # A parallel make asks for several purposes at once, and apt takes one at a time.
    exec 9<"$list"
    flock 9
    mapfile -t packages < <(missing "${entries[@]}")
    if ((${#packages[@]} == 0)); then
        return
    fi

    local as_root=()
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Missing, and there is no sudo. As root, run: apt-get install ${packages[*]}" >&2
            return
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages with ${as_root[*]:+sudo }apt-get: ${packages[*]}"
    "${as_root[@]}" "$BASH" "$0" --install "${packages[@]}" </dev/null 9<&- || {
        echo "Could not install them. As root, run: apt-get install ${packages[*]}" >&2
        return 1
    }
}

if [[ ${1-} == --install ]]; then
    install_quietly "${@:2}"
else
    main "$@"
fi
