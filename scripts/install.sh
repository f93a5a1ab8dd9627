#!/bin/sh
# usage: install.sh [PREFIX]
#
# Installs the commands in PREFIX/bin, and PREFIX/lib/eigenscript. They need nothing else but a Java 25 or later. PREFIX
# is ~/.local by default. In a checkout it builds first; in the unpacked archive it copies what is there.
set -eu
_here=$(CDPATH= cd -P -- "$(dirname -- "$0")" && pwd)
if [ -d "$_here/lib/eigenscript" ]; then
    from=$_here _root=$_here/lib/eigenscript
    . "$_root/scripts/lib/jdk.sh"
else
    from= _root=${_here%/*}
    . "$_root/scripts/lib/toolchain.sh"
fi
[ $# -le 1 ] || fail "usage: $0 [PREFIX]"
case ${1-none} in -* | "") fail "usage: $0 [PREFIX]" ;; esac

prefix=${1-$HOME/.local}
{ mkdir -p "$prefix/bin" "$prefix/lib" && [ -w "$prefix/bin" ] && [ -w "$prefix/lib" ]; } 2>/dev/null ||
    fail "cannot install, because $prefix is not writable."
prefix=$(CDPATH= cd -P -- "$prefix" && pwd)
home=$prefix/lib/eigenscript
[ ! -e "$home" ] || [ -f "$home/eigenscript.jar" ] || fail "$home exists and is not an earlier installation."

# Beside its destination, so that the new copy arrives by renaming, and running programs keep their files.
work=$(mktemp -d "$prefix/lib/.eigenscript.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

if [ -z "$from" ]; then
    need_jdk
    need_maven
    echo "Building..."
    if ! maven --quiet -Dquick -Dmaven.test.skip "-Dbuild.root=$work/build" package >"$work/log" 2>&1; then
        cat "$work/log" >&2
        fail "the build failed."
    fi
    mkdir "$work/archive"
    tar -xzf "$work"/build/eigenscript-*.tar.gz -C "$work/archive"
    set -- "$work"/archive/*
    from=$1
fi

cp -R "$from/lib/eigenscript" "$work/new"
rm -f "$work/new/stamp" "$work/new/eigenscript.aot"
mkdir "$work/bin"
for command in eigenscript eigenlsp eigsdap; do
    [ ! -d "$prefix/bin/$command" ] || fail "$prefix/bin/$command is a folder."
    cp "$from/bin/$command" "$work/bin/"
done
[ ! -e "$home" ] || mv "$home" "$work/old"
mv "$work/new" "$home"
mv -f "$work"/bin/* "$prefix/bin/"

# The first launch makes the start-up cache.
version=$("$prefix/bin/eigenscript" --version)
echo "Installed $prefix/bin/eigenscript ($version)"
case :$PATH: in *:"$prefix/bin":*) ;; *) echo "Add $prefix/bin to your PATH to run it by name." ;; esac
