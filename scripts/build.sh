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
    if ! maven --quiet -Dquick "-Dbuild.root=$_build/maven" process-classes jar:jar@command >"$_build/maven.log" 2>&1; then
        cat "$_build/maven.log" >&2
        fail "the build failed."
    fi
    mkdir -p "$_build/jars"
    for library in "$_build"/maven/jars/*.jar; do
        [ ! -f "$library" ] || mv -f "$library" "$_build/jars/"
    done
    mv -f "$_build/maven/eigenscript-command.jar" "$_jar"
}

prepare_process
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
if ! (read_stamp && [ "$sum" = "$_built_sum" ] && [ -f "$_jar" ] && has_cache); then
    [ ! -t 2 ] || echo "eigenscript: building..." >&2
    rm -f "$_stamp"
    build_jar
    build_cache
fi
echo "$sum" >>"$_stamp.new"
touch -r "$_build/started" "$_stamp.new"
mv -f "$_stamp.new" "$_stamp"
