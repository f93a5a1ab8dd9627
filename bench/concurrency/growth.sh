#!/bin/sh
# Runs pauses.eigs at one size and at ten times that size, in turn, three times.
set -eu
here=$(dirname -- "$0")
for _ in 1 2 3; do
    for count in 1000000 10000000; do
        "$here/../../eigenscript" "$here/pauses.eigs" "$count" | paste -sd ';' -
    done
done
