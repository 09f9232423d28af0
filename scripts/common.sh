# shellcheck shell=bash
# What the run scripts share. Sourcing it leaves the working directory as it is.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Installs those of the named Debian packages that are missing. On other systems, Meson names
# whatever it cannot find.
install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID)); then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing ${missing[*]}" >&2
    "${apt[@]}" update || true # one unreachable source need not stop the others
    quietly "${apt[@]}" -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]}"
}

# All that the library, mtgqst-watch and their tests need.
install_basics() {
    install_missing gcc g++ libc6-dev meson ninja-build pkg-config liblapacke-dev libopenblas-dev \
        check libsndfile1-dev libkissfft-dev libcsv-dev libjansson-dev libicu-dev \
        librandom123-dev gnuplot-nox
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

# Sets up build/ with the given Meson options. Does so again after an install, since a new package
# may enable an example.
configure() {
    if [[ ! -f $build/build.ninja ]]; then
        quietly meson setup "$@" "$build" "$root"
    elif (($#)) || [[ /var/lib/dpkg/status -nt $build/build.ninja ]]; then
        quietly meson setup --reconfigure "$@" "$build" "$root"
    fi
}

# Moves to an empty folder outside the checkout, which is removed on exit.
enter_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
}

# Moves to build/NAME, set up with these sanitizers and any further Meson options.
enter_sanitized() {
    local folder=$build/$1
    [[ -f $folder/build.ninja ]] ||
        quietly meson setup -Db_sanitize="$2" -Db_lundef=false -Dbuildtype=plain -Doptimization=1 \
            -Dtests=enabled "${@:3}" "$folder" "$root"
    cd "$folder" || exit
    # OpenBLAS is not instrumented, so the hand-overs between its own threads look like races.
    export OPENBLAS_NUM_THREADS=1 UBSAN_OPTIONS=print_stacktrace=1
}
