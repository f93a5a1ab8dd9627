# After this script come two archives and a last line. Each archive is unpacked once, into the user's cache; from then on the
# only programs started are one tail and Java. The variables start with an underscore, because assigning an inherited one would
# change what the program sees.

refuse() {
    printf '%s: %s\n' "$0" "$1" >&2
    exit 3
}
_damaged="this bundle is truncated or damaged; copy or download it again"

# A byte lost or gained anywhere moves the last line.
{ _last=$(tail -c "+$((_header_bytes + _runtime_bytes + _program_bytes + 1))" <"$0"); } 2>/dev/null
[ "$_last" = "end of $_program" ] || refuse "$_damaged"

# slice OFFSET BYTES
slice() {
    tail -c "+$(($1 + 1))" <"$0" 2>/dev/null | head -c "$2"
}

# unpack NAME OFFSET BYTES: the folder arrives by renaming, so another launch finds all of it or none.
unpack() (
    umask 077
    unset TAR_OPTIONS GZIP
    for tool in head gzip tar mktemp; do
        command -v $tool >/dev/null || { echo "$0: the first run needs $tool, which is not on PATH" >&2; exit 1; }
    done
    slice "$2" "$3" | gzip -t 2>/dev/null || refuse "$_damaged"
    work=$(mktemp -d "$_bundles/.new.XXXXXX") || exit 1
    trap 'rm -rf "$work"' EXIT
    trap 'exit 1' HUP INT TERM
    slice "$2" "$3" | tar -xzmof - -C "$work" || exit 1
    # What is left of a folder that has been partly deleted.
    [ ! -d "$_bundles/$1" ] || is_unpacked "$1" || mv "$_bundles/$1" "$work/old"
    mv "$work/$1" "$_bundles/" 2>/dev/null || is_unpacked "$1"
)

is_unpacked() {
    case $1 in
        "$_runtime") [ -f "$_bundles/$1/lib/eigenscript/eigenscript.jar" ] ;;
        *) [ -f "$_bundles/$1/$_script" ] ;;
    esac
}

case ${XDG_CACHE_HOME-} in
    /*) _bundles=$XDG_CACHE_HOME/eigenscript/bundles ;;
    *) case ${HOME-} in /*) _bundles=$HOME/.cache/eigenscript/bundles ;; *) _bundles= ;; esac ;;
esac
[ -z "$_bundles" ] || [ -d "$_bundles" ] || (umask 077 && mkdir -p "$_bundles") 2>/dev/null

# Code runs only from a folder of the user's own. Without a cache that will do, it is one in the temporary folder.
if ! { [ -O "$_bundles" ] && { [ -w "$_bundles" ] || { is_unpacked "$_runtime" && is_unpacked "$_program"; }; }; }; then
    _bundles=${TMPDIR:-/tmp}/eigenscript-bundles-$(id -u)
    [ -d "$_bundles" ] || mkdir -m 700 "$_bundles" 2>/dev/null
    if [ -L "$_bundles" ] || [ ! -O "$_bundles" ] || [ ! -w "$_bundles" ]; then
        echo "$0: there is no folder of yours to unpack into; set XDG_CACHE_HOME to one" >&2
        exit 1
    fi
fi

is_unpacked "$_program" || unpack "$_program" $((_header_bytes + _runtime_bytes)) "$_program_bytes" || exit
if [ "${1-}" = --replay ]; then
    [ -f "$_bundles/$_program/tape" ] || refuse "this bundle has no tape to replay; it was made without --with-tape"
    shift
    export EIGS_REPLAY="$_bundles/$_program/tape"
fi
is_unpacked "$_runtime" || unpack "$_runtime" "$_header_bytes" "$_runtime_bytes" || exit

_root=$_bundles/$_runtime/lib/eigenscript
. "$_root/scripts/lib/installed.sh"
_options="$_options -Deigenscript.bundle=true"
exec_jvm "$_cache_use" "$_bundles/$_program/$_script" "$@"
exit 1
