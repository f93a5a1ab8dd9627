# What the launcher and its build share: where the build lives, and whether it is current.
# Needs $_root, the checkout, and jdk.sh.

. "$_root/scripts/lib/jvm.sh"

_build=$_root/target/launcher
_jar=$_build/eigenscript.jar
_cache=$_build/eigenscript.aot
# Written last, but dated from the start of the build, so that an edit made meanwhile counts as newer.
_stamp=$_build/stamp

# Runs find over everything that the build depends on. Folders count, since their dates show deletions.
find_inputs() {
    find "$_root/src/main" "$_root/pom.xml" "$_root/.mvn" "$_root/scripts" "$@"
}

read_stamp() {
    [ -f "$_stamp" ] &&
        { IFS= read -r _built_root && IFS= read -r _jdk && read -r _built_version && read -r _built_sum; } <"$_stamp"
}

# Sets $_jdk. An AOT cache serves one jar at one place on one JDK, so a change in any of them means a new build.
is_built() {
    read_stamp && [ -f "$_jar" ] && has_cache && [ "$_built_root" -ef "$_root" ] || return 1
    if is_jdk "${JAVA_HOME-}"; then
        [ "$JAVA_HOME" -ef "$_jdk" ] || return 1
    fi
    is_jdk "$_jdk" && [ "$_jdk_version" = "$_built_version" ] && [ -z "$(find_inputs -newer "$_stamp")" ]
}
