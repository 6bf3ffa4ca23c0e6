#!/usr/bin/env bash
# The second half of `make deb`, from the top of the checkout.
#   build.sh DIR VERSION MAINTAINER
# Turns what `make install` put in DIR/debian/wordle-golf into a package beside DIR.
set -euo pipefail
umask 022

work=$1 version=$2 maintainer=$3
root=$work/debian/wordle-golf
manual=$root/usr/share/doc/wordle-golf
programs=(usr/bin/wordle-golf usr/libexec/wordle-golf/wordle-golf-{scorecard,reader})
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

add_files() {
    install -D -m 644 -t "$root/lib/systemd/system" deploy/systemd/*.{service,timer}
    install -D -m 644 -t "$root/usr/share/wordle-golf" deploy/systemd/environment
    install -D deploy/debian/admin.sh "$root/usr/sbin/wordle-golf-admin"
    install -D -m 644 -t "$root/usr/share/man/man8" deploy/debian/wordle-golf-admin.8
    install -D -t "$root/DEBIAN" deploy/debian/{postinst,prerm,postrm}
    cat deploy/debian/copyright core/rooms/words/LICENSE.scowl >"$manual/copyright"
    strip --remove-section=.comment --remove-section=.note "${programs[@]/#/$root/}"
}

describe() {
    cat >"$work/debian/changelog" <<END
wordle-golf ($version) unstable; urgency=medium

  * CHANGELOG.md, in this directory, has the changes.

 -- $maintainer  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
END
    cp "$work/debian/changelog" "$manual"
    gzip -9n "$manual/changelog" "$root"/usr/share/man/man[18]/*
    { printf 'Maintainer: %s\n' "$maintainer" && cat deploy/debian/control; } >"$work/debian/control"
    (
        cd "$work"
        dpkg-shlibdeps "${programs[@]/#/debian/wordle-golf/}"
        dpkg-gencontrol -Pdebian/wordle-golf
    )
    (cd "$root" && find lib usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
}

add_files
describe
dpkg-deb --root-owner-group --build "$root" "$(dirname "$work")"
