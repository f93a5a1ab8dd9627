# Starts the JVM, in a checkout or an installed copy. Needs $_root, which holds scripts/, and $_jdk, $_jar and $_cache.

# exec_jvm CACHE_OPTION [ARGUMENT...]
exec_jvm() {
    _cache_option=$1
    shift
    _terminal=false
    [ ! -t 1 ] || _terminal=true
    # Under an ASCII locale the JVM cannot open a jar whose path is not ASCII. Scripts see the caller's LC_ALL.
    _locale=${LC_ALL+=}${LC_ALL-}
    export LC_ALL=C.UTF-8
    set -f
    exec "$_jdk/bin/java" "@$_root/scripts/jvm.options" "$_cache_option" ${EIGS_JAVA_OPTS-} \
        "-Deigenscript.terminal=$_terminal" "-Deigenscript.callerLocale=$_locale" -jar "$_jar" "$@"
}

# The cache holds the classes that a training run loads. Without it programs only start more slowly,
# so a failure leaves an empty file, which the JVM ignores, and a log.
build_cache() (
    new=$_cache.$$
    rm -f "$new"
    (
        unset $(env | sed -n 's/^\(EIGS_[A-Z_]*\)=.*/\1/p') JAVA_TOOL_OPTIONS
        export EIGS_JIT_EAGER=1
        cd "${_cache%/*}" && exec_jvm "-XX:AOTCacheOutput=$new" "$_root/scripts/aot_training.eigs"
    ) >"${_cache%/*}/training.log" 2>&1 </dev/null || true
    touch "$new"
    mv -f "$new" "$_cache"
)
