# Recognises and finds the Java that the project needs. Only a search starts any program. Needs $_root.

# The oldest that will do.
_java_release=25
_tools=${XDG_CACHE_HOME:-${HOME:-$_root/target}/.cache}/eigenscript

# The program that a Java must have to count. Building takes a compiler; an installed copy sets this to java.
_needed_tool=javac

fail() {
    printf 'eigenscript: %s\n' "$@" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null 2>&1
}

# is_jdk HOME: also sets $_jdk_version.
is_jdk() {
    [ -n "$1" ] && [ -x "$1/bin/$_needed_tool" ] && [ -f "$1/release" ] || return 1
    while IFS='=' read -r _key _jdk_version; do
        case $_key=$_jdk_version in
            JAVA_VERSION=\"[0-9]*)
                _release=${_jdk_version#\"}
                [ "${_release%%[!0-9]*}" -ge $_java_release ]
                return
                ;;
        esac
    done <"$1/release"
    return 1
}

# One candidate on each line, best first.
list_jdk_homes() (
    printf '%s\n' "${JAVA_HOME-}"
    IFS=:
    for folder in $PATH; do
        if [ -x "$folder/java" ]; then
            java=$(readlink -f "$folder/java")
            printf '%s\n' "${java%/bin/java}"
        fi
    done
    printf '%s\n' /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* "$_tools/jdk/lib/jvm"
)

find_jdk() {
    list_jdk_homes | while IFS= read -r home; do
        if is_jdk "$home"; then
            (CDPATH= cd -P -- "$home" && pwd)
            break
        fi
    done
}
