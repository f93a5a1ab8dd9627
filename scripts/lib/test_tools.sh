# Installs what the tests need: Python, to check format specs against; PostgreSQL; an X server, with a window manager, a tool
# that types and clicks, a font and the libraries that Java draws with; and for the back ends the Unicorn library, qemu-user,
# and binutils and a C compiler for each target.
# Needs toolchain.sh. A test whose tool is missing is skipped, unless EIGS_REQUIRE_TOOLS is set.

list_test_packages() {
    echo python3 postgresql xvfb xdotool openbox fonts-dejavu-core libfontconfig1 libxi6 libxrender1 libxtst6
    echo libunicorn2 qemu-user gcc libc6-dev
    _host=$(dpkg --print-architecture)
    for _pair in amd64:x86-64 arm64:aarch64 riscv64:riscv64; do
        [ "${_pair%:*}" = "$_host" ] || echo "gcc-${_pair#*:}-linux-gnu libc6-dev-${_pair%:*}-cross"
    done
}

# Installs with apt, if there is one and it needs no password.
want_test_tools() {
    has apt-get && has dpkg-query || return 0
    _missing=
    for _package in $(list_test_packages); do
        dpkg-query -W -f '${Status}\n' "$_package" 2>/dev/null | grep -q 'ok installed' || _missing="$_missing $_package"
    done
    [ -n "$_missing" ] || return 0
    _as_root=
    [ "$(id -u)" -eq 0 ] || _as_root="sudo -n"
    if $_as_root true 2>/dev/null; then
        echo "eigenscript: installing$_missing" >&2
        $_as_root apt-get -qq update >&2 || true
        $_as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $_missing >&2 && return 0
    fi
    echo "eigenscript: the tests need these packages:$_missing" >&2
}
