#!/bin/sh
# version.sh RELEASE prints the version of the tree in the current directory: RELEASE alone without
# Git, and else RELEASE+TIME.COUNT.gHASH of the last commit. dpkg orders these by the time, which a
# shallow clone knows too, and commits of the same second by their count.
set -eu

if [ -e .git ] && count=$(git rev-list --count HEAD 2>/dev/null); then
    TZ=UTC0 git log -1 --no-show-signature --abbrev=7 --date=format-local:%Y%m%d%H%M%S \
        --format="$1+%cd.$count.g%h"
else
    echo "$1"
fi
