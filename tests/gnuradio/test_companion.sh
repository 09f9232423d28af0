#!/bin/sh
# GNU Radio Companion compiles the example flowgraph, which then runs through the Python module.
# usage: test_companion.sh GRCC PYTHON
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$1" -o "$folder" "$GRC_BLOCKS_PATH/two_antennas.grc"
"$2" "$folder/two_antennas.py" | tee "$folder/printed"
test "$(grep -c '(verdict . consistent)' "$folder/printed")" = 8

"$2" -c 'import gr_mtgqst; gr_mtgqst.bearing_test([(0,), (1,)], 1, 40)' 2>&1 |
    grep 'ValueError: each position'
