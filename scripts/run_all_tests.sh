#!/bin/sh
# usage: scripts/run_all_tests.sh [FILTER]
#
# Checks the format, compiles with the lint, and runs every JUnit test, test script, example and doc example, and
# then the performance gate and its self-test.
# With a filter it skips the format check, the lint and the gate, and runs the test classes and the programs whose path
# contains the filter, in any case: "heap/", "LexerTest", "closures/counter", "docs/reference/language.md".
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
. "$_root/scripts/lib/test_tools.sh"
[ $# -le 1 ] || fail "usage: scripts/run_all_tests.sh [FILTER]"
filter=${1-}
set --
need_jdk
need_maven
want_test_tools

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failed=0

# ProgramsTest runs the programs, and applies the filter itself.
matching_classes() (
    cd "$_root/src/test/java/org/eigenscript"
    echo ProgramsTest
    find . -name '*Test.java' ! -name ProgramsTest.java | grep -iF -- "$filter" | sed 's|^\.|org/eigenscript|'
)

if [ -n "$filter" ]; then
    set -- -Dquick "-Dtest=$(matching_classes | paste -sd, -)" "-Deigenscript.filter=$filter"
elif ! maven --quiet spotless:check; then
    echo "The format check failed: run scripts/format.sh"
    failed=1
fi

{ maven test "$@" 2>&1 || touch "$work/failed"; } | tee "$work/log"

# Surefire's totals are on its only "Tests run" line that ends with the skipped count.
set -- $(sed -n 's/.*Tests run: \([0-9]*\), Failures: \([0-9]*\), Errors: \([0-9]*\), Skipped: \([0-9]*\)$/\1 \2 \3 \4/p' \
    "$work/log" | tail -n 1) 0 0 0 0
run=$1 broken=$(($2 + $3)) skipped=$4
failed=$((failed + broken))
if [ -e "$work/failed" ]; then
    # A compile error, a lint warning or a JVM that died fails no test, yet must count.
    [ "$broken" -gt 0 ] || failed=$((failed + 1))
elif [ "$run" -eq 0 ]; then
    echo "No test matches '$filter'."
    failed=$((failed + 1))
fi

if [ -z "$filter" ]; then
    for mode in "" --selftest; do
        if "$_root/scripts/bench_gate.sh" $mode; then
            run=$((run + 1))
        else
            failed=$((failed + 1))
        fi
    done
fi

summary="$((run - broken - skipped)) passed, $failed failed"
[ "$skipped" -eq 0 ] || summary="$summary, $skipped skipped"
printf '\n%s\n' "$summary"
[ "$failed" -eq 0 ]
