#!/bin/sh
# usage: test_ranks.sh MPIRUN MTGQST_MPI RECORD
set -eu
mpirun=$1 program=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
whole=$folder/whole
"$3" >"$whole"

# Local ranks over shared memory, as any user and on any number of cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
export OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_odls_base_sigkill_timeout=0
export HWLOC_COMPONENTS=-gl OPENBLAS_NUM_THREADS=1
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0" # Open MPI does not free all it takes

fail() {
    echo "FAILED: $1" >&2
    cat "$folder/printed" >&2
    exit 1
}

# usage: agree WANTED_ROW_PATTERN ARGUMENT...
agree() {
    wanted=$1
    shift
    : >"$folder/printed"
    for ranks in 1 2 3 4; do
        "$mpirun" -n $ranks "$program" "$@" >>"$folder/printed" || fail "$ranks ranks"
    done
    awk -F, -v wanted="$wanted" '
        function differs(a, b) { return (a - b) * (a - b) > 1e-10 * (b * b + 1e-2) }
        NR % 2 { next }
        NR == 2 { split($0, one) }
        $0 !~ wanted || $2 != one[2] || differs($4, one[4]) || differs($6, one[6]) { bad = 1 }
        END { exit bad || NR != 8 }' "$folder/printed" || fail "not all $wanted, and alike"
}

# usage: refused WORDS FILE_OF_RANK_0 FILE_OF_RANK_1 [BEARING_OF_RANK_1]
refused() {
    if "$mpirun" -n 1 "$program" "$2" 4 0.5 60 : -n 1 "$program" "$3" 4 0.5 "${4:-60}" \
        >"$folder/printed" 2>&1; then
        fail "no failure for '$1'"
    fi
    grep -q "$1" "$folder/printed" || fail "no '$1'"
    if grep -q verdict "$folder/printed"; then fail "a verdict despite '$1'"; fi
}

agree '^300007,([2-9]|[0-9][0-9]+),consistent' "$whole" 4 0.5 60
agree '^300007,[0-9]+,rejected' "$whole" 4 0.5 62 0.5
head -c 64 "$whole" >"$folder/two"
agree '^2,[0-9]+,inconclusive' "$folder/two" 4 0.5 60

head -c 8000001 "$whole" >"$folder/cut"
refused 'rank 1: .*none: No such file' "$whole" "$folder/none"
refused "rank 1: .*cut: it ends before this rank's part" "$whole" "$folder/cut"
refused 'rank 0: .*cut: it ends inside a snapshot' "$folder/cut" "$folder/cut"
refused "rank 1: rank 0's tuning" "$whole" "$whole" 61
