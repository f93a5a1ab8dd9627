#!/bin/sh
# usage: scripts/check_install.sh
#
# The checks of installing and embedding that are too long for the test suite; several minutes, on Linux. They start
# from a clone of the last commit, and write only to a temporary folder and to Maven's download cache.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
need_jdk
need_maven
unset $(env | sed -n 's/^\(EIGS_[A-Z_]*\)=.*/\1/p') JAVA_TOOL_OPTIONS

export EIGS_CACHE_OFF=1

source=$_root
work=$(CDPATH= cd -P -- "$(mktemp -d)" && pwd)
trap 'rm -rf "$work"' EXIT
repository=-Dmaven.repo.local=$work/repository

# expect CLAIM OUTPUT COMMAND...: the command succeeds and prints just that, on both streams together.
expect() {
    claim=$1 wanted=$2
    shift 2
    got=$("$@" 2>&1) || fail "FAILED: $claim" "$got"
    [ "$got" = "$wanted" ] || fail "FAILED: $claim" "expected: $wanted" "got: $got"
    echo "ok: $claim"
}

repl() {
    printf 'import list\nprint of (list.reverse of ([1, 2]))\n' | "$1" | grep -o '\[2, 1\]'
}

serve_editor() {
    for message in '"id":1,"method":"initialize","params":{}' '"id":2,"method":"shutdown"' '"method":"exit"'; do
        body="{\"jsonrpc\":\"2.0\",$message}"
        printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body"
    done | "$1" | grep -o '"name":"eigenlsp"'
}

# check_command HOW PREFIX
check_command() {
    launcher=$2/bin/eigenscript
    expect "$1 runs a script that imports the library" "[2, 1]" "$launcher" uses_library.eigs
    expect "$1 has a start-up cache that the JVM accepts" "[2, 1]" \
        env EIGS_JAVA_OPTS=-XX:AOTMode=on "$launcher" uses_library.eigs
    expect "$1 finds its network libraries" "ping" env EIGS_NET_BIND=127.0.0.1 "$launcher" uses_network.eigs
    expect "$1 finds its database drivers" "7 io" env EIGS_NET_BIND=127.0.0.1 "$launcher" uses_sql.eigs
    expect "$1 has a language server" '"name":"eigenlsp"' serve_editor "$2/bin/eigenlsp"
    expect "$1 runs the REPL" "[2, 1]" repl "$launcher"
    expect "$1 keeps Java's variables from its JVM" "-Xshare:off" \
        env JAVA_TOOL_OPTIONS=-Xshare:off "$launcher" -e 'print of (env_get of "JAVA_TOOL_OPTIONS")'
    expect "$1 finds no line on closed input" "null" sh -c '"$0" -e "print of (read_line of null)" <&-' "$launcher"
    expect "$1 knows its own path" "$launcher" "$launcher" -e 'print of (exe_path of null)'
}

# The first block of a language in the README's section on embedding.
readme_block() {
    sed -n '/^## Embedding/,$p' "$source/README.md" | awk -v fence="\`\`\`$1" '
        open && $0 == "```" { exit }
        open { print }
        $0 == fence { open = 1 }'
}

git clone -q "$source" "$work/clone"
"$work/clone/scripts/install.sh" "$work/from a clone"
_root=$work/clone
maven --quiet "$repository" -Dquick -Dmaven.test.skip install
mv "$work"/clone/target/quick/eigenscript-*.tar.gz "$work/archive.tar.gz"
rm -rf "$work/clone"

mkdir "$work/elsewhere" "$work/unpacked"
cd "$work/elsewhere"
printf 'import list\nprint of (list.reverse of ([1, 2]))\n' >uses_library.eigs
cat >uses_network.eigs <<'END'
listener is net_listen of 0
client is net_dial of ["127.0.0.1", net_port of listener, 10000]
net_send of [client, "ping"]
print of (str_from_bytes of (net_recv of [net_accept of listener, 4, 10000]))
END
cat >uses_sql.eigs <<'END'
import sql
write of (sql.value of [sql.connect of "sqlite::memory:", "SELECT 7"])
# A listener of its own, which never answers.
try:
    sql.connect of f"postgres://127.0.0.1:{net_port of (net_listen of 0)}/none?connect_timeout=1"
catch e:
    print of (f" {e.kind}" if contains of [e.message, "cannot connect"] else e.message)
END
check_command "the copy from a deleted clone" "$work/from a clone"

tar -xzf "$work/archive.tar.gz" -C "$work/unpacked" --strip-components=1
check_command "the unpacked archive" "$work/unpacked"
mv "$work/unpacked" "$work/moved"
check_command "the moved archive" "$work/moved"
"$work/moved/install.sh" "$work/from a clone"
rm -rf "$work/moved"
check_command "the copy from the archive, over the earlier one," "$work/from a clone"

# A project with a package, as one file, on a machine that has nothing else.
"$launcher" --new shapes >/dev/null
(cd shapes && git init -q && git add . && git -c user.name=check -c user.email=check@example.com commit -qm Start)
"$launcher" --new shop >/dev/null
printf 'import shapes\nprint of (shapes.greeting of "bundle")\nload_file of "../uses_network.eigs"\n' >shop/main.eigs
(cd shop && "$launcher" --pkg add check/shapes ../shapes && "$launcher" --bundle main.eigs ../bundle --with-java) >/dev/null
rm -rf shapes shop
mv "$work/from a clone" "$work/hidden"
mkdir tools
for tool in tail head gzip tar mktemp mkdir mv rm grep env sed touch; do
    ln -s "$(command -v $tool)" tools/
done
expect "a bundle runs with no Java on the path, and makes a start-up cache that the JVM accepts" "Hello, bundle!
ping" env -i "HOME=$work/home" "PATH=$PWD/tools" EIGS_NET_BIND=127.0.0.1 EIGS_JAVA_OPTS=-XX:AOTMode=on ./bundle
mv "$work/hidden" "$work/from a clone"

installed="$work/from a clone/lib/eigenscript"
echo "not a cache" >"$installed/eigenscript.aot"
expect "a cache that the JVM refuses is ignored" "[2, 1]" "$launcher" uses_library.eigs
sed -i '$s/.*/"25.0.0-older"/' "$installed/stamp"
check_command "a copy whose cache is another Java's" "$work/from a clone"
rm "$installed/stamp"
expect "a first launch runs under ulimit -v" "[2, 1]" sh -c 'ulimit -v 4000000 && "$0" uses_library.eigs' "$launcher"
expect "the next launch without it makes the cache" "[2, 1]" env EIGS_JAVA_OPTS=-XX:AOTMode=on "$launcher" uses_library.eigs
cp -RL "$_jdk" "$work/other-jdk" 2>/dev/null || true
sed -i 's/^JAVA_VERSION=.*/JAVA_VERSION="99"/' "$work/other-jdk/release"
expect "JAVA_HOME chooses another Java, which may be a later one" "$work/other-jdk/bin/java" \
    env JAVA_HOME="$work/other-jdk" "$launcher" -e 'write of (exec_capture of (["sh", "-c", "readlink /proc/$PPID/exe"]))[1]'

_root=$work/application
cp -R "$source/src/test/application" "$_root"
readme_block java >"$_root/src/main/java/Example.java"
version=$(readme_block xml | sed -n 's|.*<version>\(.*\)</version>.*|\1|p')
maven --quiet "$repository" "-Deigenscript.version=$version" "-Dmdep.outputFile=$work/classpath" \
    compile dependency:build-classpath
path=$_root/target/classes:$(cat "$work/classpath")

example() {
    "$_jdk/bin/java" -cp "$path" Example 2>"$work/warnings"
}
expect "an application runs the README's example with no JVM flags" "$(readme_block output)" example
expect "the documented flags make it quiet" "$(readme_block output)" "$_jdk/bin/java" -cp "$path" \
    --enable-native-access=ALL-UNNAMED --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED Example
expect "an application's scripts reach the network" "ping" env EIGS_NET_BIND=127.0.0.1 "$_jdk/bin/java" -cp "$path" \
    --enable-native-access=ALL-UNNAMED --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED RunFile uses_network.eigs

# A Java heap of a fixed size, touched at the start, leaves resident memory to show only what lies outside it.
"$_jdk/bin/java" -Xms64m -Xmx64m -XX:+AlwaysPreTouch -XX:TrimNativeHeapInterval=1000 -cp "$path" ManyVms 2>"$work/warnings" ||
    fail "FAILED: many VMs" "$(cat "$work/warnings")"
echo "All checks passed."
