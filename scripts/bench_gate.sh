#!/bin/sh
# usage: scripts/bench_gate.sh [--update | --selftest]
#
# Counts the work that the benchmarks take in each tier, and fails if a count is more than 2% above bench/gate/baseline.txt,
# and likewise the Java work in a cold start, against bench/gate/start.txt.
# --update rewrites those files. --selftest plants a slowdown in each tier, and fails unless the gate catches it.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
. "$_root/scripts/lib/launch.sh"
case $#:${1-} in
    0:) command=check ;;
    1:--update | 1:--selftest) command=${1#--} ;;
    *) fail "usage: scripts/bench_gate.sh [--update | --selftest]" ;;
esac
need_jdk
"$_root/scripts/build.sh"
cd "$_root"
export LC_ALL=C.UTF-8
out=target/bench
sources=src/test/java/org/eigenscript/bench
mkdir -p "$out"

if [ ! -s "$out/libraries" ] || [ pom.xml -nt "$out/libraries" ]; then
    need_maven
    maven --quiet -Dquick dependency:build-classpath "-Dmdep.outputFile=$out/libraries" \
        -DincludeArtifactIds=jmh-core,jmh-generator-annprocess,jopt-simple,commons-math3,jspecify
    touch "$out/libraries"
fi
path=$_jar:$(cat "$out/libraries")

if [ ! -f "$out/compiled" ] || [ -n "$(find "$sources" "$_jar" "$out/libraries" -newer "$out/compiled")" ]; then
    rm -rf "$out/classes" "$out/compiled"
    find "$sources" -name '*.java' ! -name '*Test.java' -exec \
        "$_jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:full -cp "$path" -d "$out/classes" {} +
    touch "$out/compiled"
fi

harness() {
    "$_jdk/bin/java" @scripts/jvm.options -Xss64m -Djmh.ignoreLock=true --sun-misc-unsafe-memory-access=allow \
        -cp "$out/classes:$path" "$@"
}

# Java's allocations must not depend on what has become hot. HotSpot's second compiler removes some, so only its first
# runs; and a method handle would write a class for itself after a number of calls.
counting() {
    harness -XX:TieredStopAtLevel=1 -Djava.lang.invoke.MethodHandle.COMPILE_THRESHOLD=0 \
        -Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1 "$@"
}

case $command in
    selftest) counting org.eigenscript.bench.SelfCheck ;;
    update)
        harness org.eigenscript.bench.ColdStart update
        counting org.eigenscript.bench.Gate update
        ;;
    check)
        harness org.eigenscript.bench.ColdStart
        harness org.eigenscript.bench.Timing
        counting org.eigenscript.bench.Gate
        ;;
esac
