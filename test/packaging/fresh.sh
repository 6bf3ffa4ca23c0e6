#!/usr/bin/env bash
# `make test-fresh`: tries each way of installing in a bare Debian root. Needs root, and for
# `package` and `image` a Debian 12 host, whose build they use.
#   fresh.sh [STAGE...]    by default: clone package service image
#     clone    an ordinary user clones the last commit, then `make run` and `make test`
#     run      the same without `make test`
#     package  apt installs the package, systemd boots, and the service plays a round
#     service  after `run`, systemd boots, and `make service` takes over from `make connect`
#     image    buildah builds deploy/Dockerfile on the bare root, and the image plays a round
# SUITE is the root's release: bookworm, which is Debian 12, unless it says trixie.
# MIRROR overrides the Debian mirror of the host's apt. BASE names a directory in which to keep the
# bare root for the next run.
#
# Every stage has its own mount and process namespaces. Nothing is ever mounted where the cleaning
# up can see it, and no process outlives its stage.
set -euo pipefail
umask 022
cd "$(dirname "$0")/../.."
# shellcheck source=test/packaging/checks.sh
source test/packaging/checks.sh

readonly SUITE=${SUITE:-bookworm} SELF=test/packaging/fresh.sh
readonly CLEAN_PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

# isolated [--net] FUNCTION
isolated() {
    unshare --mount --propagation private --pid --fork --kill-child --mount-proc "${@:1:$#-1}" \
        "$SELF" --inside "${@: -1}"
}

# ---- Roots

host_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

bootstrap() {
    local mirror=${MIRROR:-$(host_mirror)} http_proxy=${http_proxy-} https_proxy=${https_proxy-}
    [[ -n $mirror ]] || fail "apt knows no Debian mirror: run apt-get update, or set MIRROR"
    eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
    export http_proxy https_proxy
    rm -rf "$BASE/new"
    mkdir -p "$BASE"
    debootstrap --variant=minbase "$SUITE" "$BASE/new" "$mirror"
    printf 'Acquire::%s::Proxy "%s";\n' http "$http_proxy" https "$https_proxy" \
        >"$BASE/new/etc/apt/apt.conf.d/proxy"
    rm -f "$BASE"/new/var/cache/apt/archives/*.deb
    mv "$BASE/new" "$BASE/$SUITE"
}

# Copies the bare root to $root, and mounts what any running system has.
open_root() {
    cp -a "$BASE/$SUITE" "$root"
    cp /etc/resolv.conf "$root/etc/"
    echo "127.0.0.1 localhost $HOSTNAME" >"$root/etc/hosts"
    mount --bind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount -t sysfs -o ro sysfs "$root/sys"
    mount -t tmpfs tmpfs "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
    ln -sf pts/ptmx "$root/dev/ptmx"
}

in_root() {
    env -i PATH=$CLEAN_PATH DEBIAN_FRONTEND=noninteractive chroot "$root" "$@" </dev/null
}

apt_install() {
    in_root apt-get -qq update
    in_root apt-get -qq install --no-install-recommends "$@" >"$WORK/apt.log" 2>&1 ||
        { tail -n 30 "$WORK/apt.log" && false; }
}

# ---- From a clone

as_player() {
    in_root runuser --login player --command "$1"
}

make_run_plays_round() {
    as_player 'cd wordle-golf && make run </dev/null' | shows_picture
}

clone_and_run() {
    open_root
    apt_install git make sudo
    in_root useradd --create-home --shell /bin/bash player
    echo 'player ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/player"
    git init --quiet --bare --initial-branch main "$root/srv/wordle-golf.git"
    git -C "$root/srv/wordle-golf.git" config receive.shallowUpdate true
    git push --quiet "$root/srv/wordle-golf.git" HEAD:refs/heads/main
    in_root chown -R player: /srv/wordle-golf.git
    as_player 'git clone --quiet file:///srv/wordle-golf.git'
    local began=$SECONDS
    check "make run plays a round" make_run_plays_round
    echo "      in $((SECONDS - began)) s, with its packages and build"
}

clone_and_test() {
    clone_and_run
    local began=$SECONDS
    check "make test passes" as_player 'cd wordle-golf && make test'
    echo "      in $((SECONDS - began)) s, with its packages and build"
    check "the checkout is still clean" prints '' as_player 'git -C wordle-golf status --short'
}

# ---- From the package

# add_boot_script NAME
add_boot_script() {
    install -D -t "$root/opt/test" test/packaging/checks.sh
    install "test/packaging/$1.sh" "$root/opt/test/booted.sh"
    install -m 644 test/packaging/booted.service "$root/etc/systemd/system/"
}

# The booted root has no network, so what `make service` would fetch is fetched now.
prepare_service() {
    clone_and_run
    as_player 'make -s -C wordle-golf packages-deb'
    apt_install systemd dbus curl adduser
    add_boot_script service
}

install_package() {
    open_root
    local packages
    mapfile -t packages < <(ls -t build/wordle-golf_*.deb)
    install -D -m 644 "${packages[0]}" "$root/opt/test/wordle-golf.deb"
    install -t "$root/opt/test" build/wordle-golf-sandbox
    add_boot_script booted
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"

    check "apt installs the package" apt_install /opt/test/wordle-golf.deb
    # Before Postgres and systemd can bring a library that the package forgot.
    check "its dependencies are enough to load its programs" in_root sh -c \
        '! ldd /usr/bin/wordle-golf /usr/libexec/wordle-golf/*-scorecard | grep "not found"'
    apt_install postgresql systemd dbus sudo
    rm "$root/usr/sbin/policy-rc.d"
}

boot_package() {
    mount -t tmpfs tmpfs /run
    systemd-nspawn --quiet --directory "$root" --register no --keep-unit --private-network \
        --link-journal no --console pipe --boot -- --unit booted.service --show-status=no \
        </dev/null || true
    cat "$root/opt/test/log"
    [[ -e $root/opt/test/passed ]]
}

# ---- From the Dockerfile

builder() {
    TMPDIR=$WORK buildah --root "$root/storage" --runroot "$root/run" --storage-driver vfs "$@"
}

# The bare root stands in for the base image, so no registry is needed.
build_image() {
    local base
    base=$(awk '$1 == "FROM" { print $2 }' deploy/Dockerfile | sort -u)
    builder from --name bare scratch
    cp -a "$BASE/$SUITE/." "$(builder mount bare)"
    builder config --env PATH=$CLEAN_PATH bare
    builder commit --quiet --rm bare "$base"
    builder build --isolation chroot --pull-never --format docker --file deploy/Dockerfile \
        --tag wordle-golf . </dev/null
    builder from --pull-never --name server wordle-golf
}

image_setting() {
    builder inspect --type image --format "{{with .Docker.Config}}$1{{end}}" wordle-golf
}

run_image() {
    local files user command health settings enter server
    files=$(builder mount server)
    user=$(image_setting '{{.User}}')
    read -ra command <<<"$(image_setting '{{range .Entrypoint}}{{.}} {{end}}')"
    read -ra command <<<"${command[*]} $(image_setting '{{range .Cmd}}{{.}} {{end}}')"
    health=$(image_setting '{{index .Healthcheck.Test 1}}')

    ip link set lo up
    mount -t tmpfs tmpfs /dev/shm
    deploy/scripts/postgres.sh start "$WORK/postgres" --port 5432 fsync=off >/dev/null
    trap 'deploy/scripts/postgres.sh stop "$WORK/postgres"' EXIT
    mkdir "$WORK/clock"
    build/wordle-golf-sandbox serve --port 9000 --clock-file "$WORK/clock/offset" &
    eventually test -s "$WORK/clock/offset"

    mount --bind -o ro "$files" "$files"
    mount -t proc proc "$files/proc"
    mount --bind -o ro "$BASE/$SUITE/dev" "$files/dev"
    mount --bind -o ro "$WORK/clock" "$files/mnt"
    mapfile -t settings < <(sandbox_settings /mnt/offset)
    enter=(env -i "PATH=$CLEAN_PATH" "${settings[@]}" CRON_SECRET=sandbox-cron-secret
        DATABASE_URL=postgresql://postgres@127.0.0.1/postgres chroot --userspec "$user" "$files")
    "${enter[@]}" "${command[@]}" &
    server=$!

    check "its health check passes" eventually "${enter[@]}" sh -c "$health"
    check "it is not root" test "$(stat -c %u "/proc/$server")" -ne 0
    check "it holds no compiler or source" "${enter[@]}" sh -c '! command -v gcc && ! test -e /src'
    check "it plays a round on a read-only root" plays_round build/wordle-golf-sandbox
    check "the CronJob's program ticks" "${enter[@]}" \
        "$(grep -o '/usr/[a-z/-]*-tick' deploy/kubernetes/tick.yaml)" http://127.0.0.1:8080
    kill "$server"
    check "SIGTERM ends it with status 0" wait "$server"
}

# ---- Stages

stage_clone() { isolated clone_and_test; }
stage_run() { isolated clone_and_run; }
stage_package() { isolated install_package && isolated boot_package; }
stage_service() { isolated prepare_service && isolated boot_package; }
stage_image() { isolated build_image && isolated --net run_image; }

main() {
    local stage began failed=0 results=()
    for stage in "$@"; do
        declare -F "stage_$stage" >/dev/null || fail "there is no stage '$stage'"
    done
    ((EUID == 0)) || fail "debootstrap and mounts need root: sudo make test-fresh"
    WORK=$(mktemp -d /var/tmp/wordle-golf-fresh.XXXXXX)
    trap 'rm -rf --one-file-system "$WORK"' EXIT
    chmod 711 "$WORK"
    BASE=$(realpath -m "${BASE:-$WORK/base}")
    export WORK BASE
    [[ -d $BASE/$SUITE ]] || isolated bootstrap

    for stage in "$@"; do
        echo "==== $stage, on $SUITE"
        began=$SECONDS
        mkdir -m 700 "$WORK/private" # A root has set-uid programs and a user with sudo.
        if "stage_$stage"; then
            results+=("PASS  $stage ($((SECONDS - began)) s)")
        else
            results+=("FAIL  $stage") failed=1
        fi
        rm -rf --one-file-system "$WORK/private"
    done
    printf '%s\n' "${results[@]}"
    return "$failed"
}

if [[ ${1-} == --inside ]]; then
    root=$WORK/private/root
    "$2"
elif (($#)); then
    main "$@"
else
    main clone package service image
fi
