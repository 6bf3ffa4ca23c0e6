#!/usr/bin/env bash
# Fails if a C file under the current directory includes from a layer after its own, or from
# another feature. docs/maintainers/architecture.md explains the layers.
set -euo pipefail

LAYERS="core db server/base server/http server/slack server/outbox server/game server/inbound
    server/features server/archive server/app server/scorecard server/reader"

find core db server -name '*.[ch]' -exec awk -v layers="$LAYERS" '
    function rank(path,    i) {
        for (i = 1; i <= count; i++) if (index(path, layer[i] "/") == 1) return i
        return 0
    }
    function feature(path,    parts) {
        split(path, parts, "/")
        return parts[2] == "features" ? parts[3] : ""
    }
    function refuse(why) {
        print FILENAME ":" FNR ": " why >"/dev/stderr"
        failed = 1
    }
    BEGIN { count = split(layers, layer) }
    FNR == 1 && !rank(FILENAME) { refuse("this folder is not a layer") }
    /^[ \t]*#[ \t]*include[ \t]*("|<(core|db|server)\/)/ {
        split($0, quoted, /["<>]/)
        header = quoted[2]
        if (!rank(header) || header ~ /\.\./)
            refuse("name " header " by its path from the top")
        else if (rank(header) > rank(FILENAME))
            refuse(header " is of a later layer")
        else if (feature(FILENAME) != "" && feature(header) != "" &&
                 feature(header) != feature(FILENAME))
            refuse(header " is of another feature")
    }
    END { exit failed }' {} +
