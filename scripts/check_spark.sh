#!/bin/sh
# usage: scripts/check_spark.sh
#
# Runs examples/spark on two executor processes on loopback, and compares its rows with those of a plain run. It takes some
# minutes. It installs this checkout's jar in Maven's local repository, and otherwise writes only to a temporary folder.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
need_jdk
need_maven
unset JAVA_TOOL_OPTIONS

points=200
source=$_root
work=$(CDPATH= cd -P -- "$(mktemp -d)" && pwd)
trap 'rm -rf "$work"' EXIT

# logged COMMAND...: shows what the command has printed only if it fails.
logged() {
    "$@" >"$work/log" 2>&1 || fail "FAILED: $1" "$(tail -n 60 "$work/log")"
}

logged maven --quiet -Dquick -Dmaven.test.skip "-Dbuild.root=$work/build" install
_root=$work/example
cp -R "$source/examples/spark" "$_root"
logged maven --quiet package dependency:build-classpath -DincludeScope=provided "-Dmdep.outputFile=$work/spark"

# What spark-submit would give the JVMs, and then ours.
options="--add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
    --add-opens=java.base/sun.util.calendar=ALL-UNNAMED --add-opens=java.base/jdk.internal.ref=ALL-UNNAMED
    --enable-native-access=ALL-UNNAMED --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED"
cd "$work"
export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost
logged "$_jdk/bin/java" -Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 $options "-Djava.io.tmpdir=$work" \
    -Dspark.master=two-processes -Dspark.ui.enabled=false -Dspark.default.parallelism=8 \
    -Dspark.driver.host=127.0.0.1 -Dspark.driver.bindAddress=127.0.0.1 -Dspark.scheduler.maxRegisteredResourcesWaitingTime=5m \
    -cp "$_root/target/sweep.jar:$_root/target/test-classes:$(cat "$work/spark")" Sweep $points "$work/rows"

for executor in 0 1; do
    grep -q "Finished task.*(executor $executor)" "$work/log" || fail "FAILED: executor $executor ran no task"
done
echo "ok: both executors ran tasks"

# Java writes 3.0 where a script writes 3, so both are put in one form that keeps every bit.
exactly() {
    LC_ALL=C awk -F, '{ printf "%.17g %.17g %s\n", $1, $2, $3 }' "$@" | sort
}
"$_jdk/bin/java" "@$source/scripts/jvm.options" -jar "$work/build/eigenscript-command.jar" "$_root/plain.eigs" $points >plain.csv
exactly plain.csv >expected
exactly rows/*.csv >got
[ "$(wc -l <got)" -eq $points ] && diff expected got || fail "FAILED: the rows are not those of a plain run"
echo "ok: the $points rows are those of a plain run"
