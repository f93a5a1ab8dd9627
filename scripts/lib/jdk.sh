# Recognises the JDK that the project needs, without starting any program.

_java_release=25

# is_jdk HOME: also sets $_jdk_version.
is_jdk() {
    [ -n "$1" ] && [ -x "$1/bin/javac" ] && [ -f "$1/release" ] || return 1
    while IFS='=' read -r _key _jdk_version; do
        case $_key=$_jdk_version in
            JAVA_VERSION=\"$_java_release[.\"-]*) return 0 ;;
        esac
    done <"$1/release"
    return 1
}
