#!/bin/sh
# Builds the jar and the AOT cache that ./eigenscript runs, unless they are current. The launcher calls it.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
. "$_root/scripts/lib/launch.sh"

# Held until this script ends, however it ends.
lock() {
    if has flock; then
        exec 9>"$_build/lock"
        flock 9
        return
    fi
    until ln -s $$ "$_build/owner" 2>/dev/null; do
        kill -0 "$(readlink "$_build/owner")" 2>/dev/null || rm -f "$_build/owner"
        sleep 1
    done
    trap 'rm -f "$_build/owner"' EXIT
}

# Files are renamed into place, so programs that are running keep their old ones.
build_jar() {
    need_maven
    rm -rf "$_build/maven"
    if ! maven --quiet -Dquick "-Dbuild.root=$_build/maven" compile jar:jar >"$_build/maven.log" 2>&1; then
        cat "$_build/maven.log" >&2
        fail "the build failed."
    fi
    mv -f "$_build/maven/eigenscript.jar" "$_jar"
}

# The cache holds the classes that a training run loads. Without it programs only start more slowly,
# so a failure leaves an empty file, which the JVM ignores, and a log.
build_cache() {
    training=$_root/scripts/aot_training.eigs
    [ -f "$training" ] || training=$_root/examples/hello.eigs
    rm -f "$_cache.new"
    (
        unset $(env | sed -n 's/^\(EIGS_[A-Z_]*\)=.*/\1/p') JAVA_TOOL_OPTIONS
        export EIGS_JIT_EAGER=1
        cd "$_build" && exec_jvm "-XX:AOTCacheOutput=$_cache.new" "$training"
    ) >"$_build/training.log" 2>&1 </dev/null || true
    touch "$_cache.new"
    mv -f "$_cache.new" "$_cache"
}

{ mkdir -p "$_build" && [ -w "$_build" ]; } 2>/dev/null || fail "cannot build, because $_build is not writable."
lock
if is_built; then
    exit 0
fi
need_jdk

touch "$_build/started"
printf '%s\n' "$_root" "$_jdk" "$_jdk_version" >"$_stamp.new"
sum=$({ cat "$_stamp.new"; find_inputs -type f -exec cksum {} + | LC_ALL=C sort; } | cksum)
# A new date on the same bytes, as after a change of branch and back, needs no build.
if ! (read_stamp && [ "$sum" = "$_built_sum" ] && [ -f "$_jar" ] && [ -f "$_cache" ]); then
    [ ! -t 2 ] || echo "eigenscript: building..." >&2
    rm -f "$_stamp"
    build_jar
    build_cache
fi
echo "$sum" >>"$_stamp.new"
touch -r "$_build/started" "$_stamp.new"
mv -f "$_stamp.new" "$_stamp"
