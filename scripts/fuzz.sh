#!/bin/sh
# usage: scripts/fuzz.sh [--threads] [COUNT [FIRST_SEED [TARGET...]]]
#
# Runs generated programs interpreted, on every back end or on those named, and with guards failing at random.
# Each program that diverges, leaks, crashes or hangs is left in target/fuzz/FIRST_SEED/, shrunk if it can be.
# Unless targets are named, as many damaged scripts, JSON texts, stores, tapes and bytecode chunks follow.
# With --threads, every program passes data between threads, and nothing follows.
# Runs with different first seeds can go side by side.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
. "$_root/scripts/lib/launch.sh"
. "$_root/scripts/lib/test_tools.sh"
threads=false
[ "${1-}" != --threads ] || { threads=true && shift; }
count=${1-2000} seed=${2-1000}
case $count$seed in
    '' | *[!0-9]*) fail "usage: scripts/fuzz.sh [--threads] [COUNT [FIRST_SEED [TARGET...]]]" ;;
esac
shift $(($# < 2 ? $# : 2))
first=$seed end=$((seed + count))

want_test_tools
"$_root/scripts/build.sh"
read_stamp
work=$_root/target/fuzz/$seed
rm -rf "$work"
mkdir -p "$work/classes"
"$_jdk/bin/javac" -proc:none -nowarn -cp "$_jar" -sourcepath "$_root/src/test/java" -d "$work/classes" \
    "$_root/src/test/java/org/eigenscript/jit/Fuzzer.java"

# Wrong machine code can kill the JVM. The program is kept, and a new JVM goes on from the next seed.
until "$_jdk/bin/java" -XX:+UseSerialGC -Xms512m -XX:-CreateCoredumpOnCrash "-XX:ErrorFile=$work/crash-%p.log" \
    --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED --add-exports=java.base/jdk.internal.access=ALL-UNNAMED \
    --enable-native-access=ALL-UNNAMED \
    "-Deigenscript.fuzz.threads=$threads" -cp "$work/classes:$_jar" org.eigenscript.jit.Fuzzer "$seed" "$end" "$work" "$@"; do
    [ -f "$work/running" ] || fail "the fuzzer did not start"
    read -r seed <"$work/running"
    rm "$work/running"
    [ -f "$work/seed-$seed.eigs" ] || mv "$work/running.eigs" "$work/seed-$seed.eigs"
    echo "seed $seed crashes or hangs: $work/seed-$seed.eigs"
    seed=$((seed + 1))
done

failed=$(find "$work" -name 'seed-*.eigs' | wc -l)
echo "$count programs, $((failed)) failed"
[ "$failed" -eq 0 ] || exit 1

if [ $# -eq 0 ] && ! $threads; then
    need_jdk
    need_maven
    maven --quiet -Dquick test -Dtest='SourceFuzzTest,ReaderFuzzTest,MutatedChunksTest' \
        "-Deigenscript.fuzz.first=$first" "-Deigenscript.fuzz.count=$count"
fi
