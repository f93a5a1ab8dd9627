# Starts the JVM, in a checkout or an installed copy. Needs $_root, which holds scripts/, and $_jdk, $_jar and $_cache.

# Comes before exec_jvm, and before any build, so that what stops a launch spoils no cache.
prepare_process() {
    _options= _is_limited=
    occupy_standard_descriptors
    need_directory
    fit_address_space
}

# The JVM cannot start without a working directory. Only when PWD does not settle it does this start a program.
need_directory() {
    [ "${PWD-}" -ef . ] || env pwd -P >/dev/null 2>&1 || fail "cannot start, because the working directory no longer exists."
}

# A closed descriptor would go to the first file that the JVM opens, and the script would then read or write that file.
# Output is opened for reading, so that writing to it still fails.
occupy_standard_descriptors() {
    true 9>&2 || exec 2>/dev/null
    { true 9<&0; } 2>/dev/null || exec </dev/null
    { true 9>&1; } 2>/dev/null || exec 1</dev/null
}

# set_for_jvm NAME [VALUE]: sets or unsets a variable for the JVM alone. ProcessFacts gives scripts the caller's back.
set_for_jvm() {
    eval "export _EIGS_CALLER_$1=\"\${$1+=}\${$1-}\""
    unset "$1"
    [ $# -eq 1 ] || export "$1=$2"
}

# Left alone, the JVM and the C library reserve nearly all that ulimit -v allows, and leave none for scripts.
fit_address_space() {
    [ -r /proc/self/limits ] || return 0
    # The shell's ulimit would take a process to ask.
    while read -r _word _resource _word _bytes _word; do
        [ "$_resource" != address ] || break
    done </proc/self/limits
    case $_bytes in "" | *[!0-9]*) return 0 ;; esac
    _is_limited=1 _least_kilobytes=1500000
    [ $((_bytes / 1024)) -ge $_least_kilobytes ] ||
        fail "cannot start, because ulimit -v is $((_bytes / 1024)) and Java needs at least $_least_kilobytes."
    # The default cap of the script heap follows from the Java heap's, and comes to a quarter of the space.
    _options="$_options -XX:ErgoHeapSizeLimit=$((_bytes / 8)) -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m"
    set_for_jvm MALLOC_ARENA_MAX 2
}

# The JVM refuses two collectors or two class archives, so one of ours gives way to the user's.
add_user_options() {
    # A JVM that knows all our options can report a misspelt one of the user's.
    if [ -n "${EIGS_JAVA_OPTS-}" ] && grep -q '^OS_ARCH=.*64' "$_jdk/release" 2>/dev/null; then
        _options="$_options -XX:-IgnoreUnrecognizedVMOptions"
    fi
    for _option in ${EIGS_JAVA_OPTS-}; do
        case $_option in
            -XX:+UseG1GC | -XX:+UseParallelGC | -XX:+UseZGC | -XX:+UseShenandoahGC | -XX:+UseEpsilonGC)
                _options="$_options -XX:-UseSerialGC" ;;
            -Xshare:* | -XX:SharedArchiveFile=* | -XX:SharedClassListFile=* | -XX:DumpLoadedClassList=*) _cache_option= ;;
            -Xm[sx]* | -XX:*HeapSize* | -XX:*RAMPercentage=*) _options="$_options -Deigenscript.javaHeapPercent=0" ;;
        esac
        _options="$_options $_option"
    done
}

# The language server runs for hours, and makes new trees at each keystroke. They should die young, with no full
# collection from JavaHeapWatch, and HotSpot should optimise as soon as it usually does.
tune_for_editing() {
    [ -z "$_is_limited${EIGS_JAVA_OPTS-}" ] || return 0
    _options="$_options -Xms160m -Xmn112m -XX:+DisableExplicitGC -XX:Tier2InvokeNotifyFreqLog=11 -XX:Tier2BackedgeNotifyFreqLog=14"
    _options="$_options -XX:Tier4InvocationThreshold=5000 -XX:Tier4MinInvocationThreshold=600 -XX:Tier4CompileThreshold=15000"
}

_main=org.eigenscript.cli.Main

# exec_jvm CACHE_OPTION [ARGUMENT...]
exec_jvm() {
    _cache_option=$1
    shift
    set -f
    [ "${1-}" != --lsp ] || tune_for_editing
    add_user_options
    _terminal=false
    [ ! -t 1 ] || _terminal=true
    # Under an ASCII locale the JVM cannot open a jar whose path is not ASCII.
    set_for_jvm LC_ALL C.UTF-8
    # These are meant for other Java programs. The JVM would announce them, and they may contradict our options.
    set_for_jvm JAVA_TOOL_OPTIONS
    set_for_jvm JDK_JAVA_OPTIONS
    set_for_jvm _JAVA_OPTIONS
    exec "$_jdk/bin/java" "@$_root/scripts/jvm.options" ${_cache_option:+"$_cache_option"} $_options \
        "-Deigenscript.terminal=$_terminal" -cp "$_jar" $_main "$@"
}

has_cache() {
    [ -f "$_cache" ] && { [ ! -f "$_cache.postponed" ] || [ -n "$_is_limited" ]; }
}

# The cache holds the classes that a training run loads. Without it programs only start more slowly,
# so a failure leaves an empty file, which the JVM ignores, and a log.
build_cache() (
    new=$_cache.$$
    rm -rf "$new" "$new.code"
    (
        unset $(env | sed -n 's/^\(EIGS_[A-Z_]*\)=.*/\1/p') JDK_AOT_VM_OPTIONS
        export EIGS_JIT_EAGER=1 XDG_CACHE_HOME="$new.code"
        _main=org.eigenscript.cli.Training
        # It holds no machine code, which would be for this processor alone: an image of the folder may run on another.
        EIGS_JAVA_OPTS="-XX:-AOTAdapterCaching -XX:-AOTStubCaching"
        cd "${_cache%/*}" && exec_jvm "-XX:AOTCacheOutput=$new" "$_root/scripts/aot_training.eigs"
    ) >"${_cache%/*}/training.log" 2>&1 </dev/null || true
    rm -rf "$new.config" "$new.code" "$_cache.postponed"
    # Making it takes far more address space than using it, so the first launch without a limit tries again.
    [ -s "$new" ] || [ -z "$_is_limited" ] || touch "$_cache.postponed"
    touch "$new"
    mv -f "$new" "$_cache"
)
