# Gets an installed copy, or a bundle's, ready for exec_jvm: sets $_jdk and $_cache_use. Needs $_root, its lib/eigenscript.

. "$_root/scripts/lib/jdk.sh"
. "$_root/scripts/lib/jvm.sh"
_needed_tool=java
_jar=$_root/eigenscript.jar
_cache=$_root/eigenscript.aot
_stamp=$_root/stamp
# A bundle may bring one, and then uses no other.
_own_java=$_root/java

# A cache serves one jar at one place on one Java. Sets $_jdk to that Java.
cache_is_current() {
    [ -f "$_stamp" ] && has_cache && [ ! "$_jar" -nt "$_stamp" ] &&
        { IFS= read -r _built_root && IFS= read -r _jdk && read -r _built_version; } <"$_stamp" &&
        [ "$_built_root" -ef "$_root" ] && is_jdk "$_jdk" && [ "$_jdk_version" = "$_built_version" ]
}

# Where the system has flock, a launch that finds another at this work goes on without a cache.
renew_cache() (
    exec 9>"$_root/lock"
    ! has flock || flock -n 9 || exit
    _root=$(CDPATH= cd -P -- "$_root" && pwd)
    _jar=$_root/${_jar##*/} _cache=$_root/${_cache##*/}
    build_cache && printf '%s\n' "$_root" "$_jdk" "$_jdk_version" >"$_stamp.$$" && mv -f "$_stamp.$$" "$_stamp"
)

prepare_process
_cache_use=-XX:AOTCache=$_cache
if ! cache_is_current; then
    if [ -d "$_own_java" ]; then _jdk=$(CDPATH= cd -P -- "$_own_java" && pwd); else _jdk=$(find_jdk); fi
    is_jdk "$_jdk" || fail "no Java $_java_release or later found in JAVA_HOME, on PATH or in the usual folders." \
        "Install one (the package openjdk-$_java_release-jre-headless, or Temurin $_java_release) and set JAVA_HOME to it."
    { [ -w "$_root" ] && renew_cache </dev/null >/dev/null 2>&1; } || _cache_use=-Xshare:auto
elif [ ! -d "$_own_java" ] && [ ! "${JAVA_HOME-}" -ef "$_jdk" ] && is_jdk "${JAVA_HOME-}"; then
    # The cache stays with its own Java, so that going back and forth costs no rebuilding.
    _jdk=$JAVA_HOME _cache_use=-Xshare:auto
fi
