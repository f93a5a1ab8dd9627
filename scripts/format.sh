#!/bin/sh
# Rewrites the Java sources in the project's format.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
need_jdk
need_maven
maven --quiet spotless:apply
