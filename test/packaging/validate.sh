#!/usr/bin/env bash
# `make check-deploy`: has each file in deploy/ judged by the program that will read it.
#   validate.sh PACKAGE
# Debian 12 has neither Compose 2 nor kube-apiserver. Their checks are skipped, saying so, unless
# they are on PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=test/packaging/checks.sh
source test/packaging/checks.sh
PATH=$PATH:/usr/sbin:/sbin

readonly EXPOSURE_MAX=15 # in tenths, on systemd's scale of 0 to 10

silent() {
    local output
    output=$("$@" 2>&1) && [[ -z $output ]] && return
    echo "$output" >&2
    return 1
}

quietly() {
    "$@" >"$work/output" 2>&1 || { cat "$work/output" >&2 && false; }
}

check_package() {
    check "lintian has no error or warning" quietly lintian --fail-on error,warning "$1"
    check "mandoc accepts the man page" silent mandoc -T lint -W warning deploy/wordle-golf.1

    local root=$work/root unit
    dpkg-deb --extract "$1" "$root"
    cp -an /lib/systemd/system "$root/lib/systemd/"
    install -D /bin/sh "$root/bin/sh"
    for unit in deploy/systemd/*.{service,timer}; do
        check "systemd verifies ${unit##*/}" \
            silent systemd-analyze verify --man=no --root "$root" "${unit##*/}"
    done
    for unit in deploy/systemd/*.service; do
        check "${unit##*/} is confined" \
            quietly systemd-analyze security --offline=yes --threshold "$EXPOSURE_MAX" "$unit"
        echo "      $(grep -o 'exposure level.*[0-9]' "$work/output")"
    done
}

check_compose() {
    check "Caddy accepts the Caddyfile" quietly env HOME="$work" DOMAIN=golf.example.com \
        caddy validate --adapter caddyfile --config deploy/compose/Caddyfile

    local compose=(docker compose)
    "${compose[@]}" version &>/dev/null || compose=(docker-compose)
    if ! "${compose[@]}" version --short 2>/dev/null | grep -qv '^1\.'; then
        echo "SKIP  compose.yaml: needs Compose 2 or later"
        return
    fi
    cp deploy/compose/compose.yaml "$work"
    sed 's/=$/=filled/' deploy/compose/env.example >"$work/.env"
    check "Compose accepts compose.yaml" silent "${compose[@]}" -f "$work/compose.yaml" config -q
}

# Runs in network and process namespaces of its own. The API server has no nodes, so no pod starts.
apply_to_api_server() {
    ip link set lo up
    openssl genrsa -out "$work/accounts.key" 2048
    echo 'validator,validator,1,system:masters' >"$work/tokens.csv"
    etcd --data-dir "$work/etcd" &>"$work/etcd.log" &
    kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir "$work" \
        --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
        --token-auth-file "$work/tokens.csv" --service-cluster-ip-range 10.0.0.0/24 \
        --service-account-issuer validator --service-account-key-file "$work/accounts.key" \
        --service-account-signing-key-file "$work/accounts.key" &>"$work/api.log" &
    local kubectl=(env -i "PATH=$PATH" "HOME=$work" kubectl --server https://127.0.0.1:6443
        --certificate-authority "$work/apiserver.crt" --token validator --warnings-as-errors)
    eventually "${kubectl[@]}" get namespace default || fail "$(tail -n 5 "$work/api.log")"
    "${kubectl[@]}" label namespace default pod-security.kubernetes.io/warn=restricted
    "${kubectl[@]}" apply --validate=strict --kustomize deploy/kubernetes
}

check_kubernetes() {
    if ! hash kube-apiserver kubectl etcd 2>/dev/null; then
        echo "SKIP  kubernetes/: needs kube-apiserver, kubectl and etcd"
        return
    fi
    check "Kubernetes accepts the manifests, at the restricted level" quietly \
        unshare --map-root-user --net --pid --fork --kill-child "$0" --inside "$work"
}

if [[ ${1-} == --inside ]]; then
    work=$2
    apply_to_api_server
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    check_package "${1:?usage: validate.sh PACKAGE}"
    check_compose
    check_kubernetes
fi
