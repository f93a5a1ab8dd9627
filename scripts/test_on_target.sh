#!/bin/sh
# usage: scripts/test_on_target.sh aarch64|riscv64|armhf|i386 [TEST_CLASSES]
#
# Runs tests on a JVM of another architecture, under qemu-user. There that back end is the host's, so its code is mapped,
# flushed and entered as on such a machine, and threads race with real atomic instructions. Needs Debian, whose Java for
# the target it unpacks in target/foreign; it installs nothing of that on the system.
#
# The 32-bit targets have no back end, and their Java only interprets. They run the scripts and the leak probes.
set -eu
_root=$(CDPATH= cd -P -- "$(dirname -- "$0")/.." && pwd)
. "$_root/scripts/lib/toolchain.sh"
. "$_root/scripts/lib/test_tools.sh"
target=${1-} tests=ProgramsTest,NativeExecutionTest,OperationsTest,FramesTest,RaceTest,ElementaryFunctionsTest
architecture=$target processor=$target triplet=$target-linux-gnu page_bytes=4096
# Of the page sizes that each target's Linux allows, the largest.
case $#:${1-} in
    [12]:aarch64) architecture=arm64 page_bytes=65536 ;;
    [12]:riscv64) ;;
    [12]:armhf) tests=ProgramsTest#testScripts,LeakProbesTest processor=arm triplet=arm-linux-gnueabihf ;;
    [12]:i386) tests=ProgramsTest#testScripts,LeakProbesTest ;;
    *) fail "usage: scripts/test_on_target.sh aarch64|riscv64|armhf|i386 [TEST_CLASSES]" ;;
esac
tests=${2-$tests}
# The first release of Debian with our Java, and with RISC-V.
release=trixie
home=$_root/target/foreign/$target

need_jdk
need_maven
want_test_tools
has "qemu-$processor" || fail "qemu-$processor is missing (the package qemu-user)."

# An apt with lists of its own, which reads from the system's Debian mirror.
foreign_apt() {
    apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures::=$architecture" -o APT::Sandbox::User=root \
        -o "Dir::State=$home/apt" -o "Dir::State::status=$home/apt/status" -o "Dir::Cache=$home/apt" \
        -o "Dir::Etc::SourceList=$home/apt/sources.list" -o Dir::Etc::SourceParts=- "$@"
}

unpack_java() (
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' 2>/dev/null | head -n 1)
    [ -n "$mirror" ] || fail "apt knows no Debian mirror. On Debian, run apt-get update first."
    rm -rf "$home"
    mkdir -p "$home/apt/lists/partial" "$home/root" "$home/bin"
    cd "$home/apt"
    touch status
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >sources.list
    foreign_apt update
    foreign_apt download "openjdk-$_java_release-jre-headless" libatomic1 libc6 libgcc-s1 libstdc++6 zlib1g
    for package in *.deb; do
        dpkg-deb -x "$package" "$home/root"
    done
    cd "$home"
    rm -rf apt
    ln -s usr/lib root/lib
    find root -type l -lname '/*' | while IFS= read -r link; do
        ln -sfn "$home/root$(readlink "$link")" "$link"
    done
    touch unpacked
)

[ -f "$home/unpacked" ] || unpack_java

java_home=usr/lib/jvm/java-$_java_release-openjdk-$architecture
start="qemu-$processor -p $page_bytes -L \"\$root\" -E \"LD_LIBRARY_PATH=\$root/usr/lib/$triplet\""
# An x86-64 kernel runs i386 programs itself, through their own loader. Java takes the loader's folder for its own.
if [ "$target" = i386 ] && "$home/root/usr/lib/$triplet/ld-linux.so.2" --version >/dev/null 2>&1; then
    cp -f "$home/root/usr/lib/$triplet/ld-linux.so.2" "$home/root/$java_home/bin/ld.so"
    start="\"\$root/$java_home/bin/ld.so\" --library-path \"\$root/usr/lib/$triplet:\$root/$java_home/lib\""
fi

# Surefire starts its JVM through this. HotSpot's optimising compiler costs more here than it saves, and the JDK's usual way
# to start a process runs a program of the target's, which the kernel cannot.
cat >"$home/bin/java" <<END
#!/bin/sh
root=\${0%/bin/java}/root
exec $start "\$root/$java_home/bin/java" \\
    -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djdk.lang.Process.launchMechanism=FORK "\$@"
END
chmod +x "$home/bin/java"

# That JVM has no Unicorn, so the legs for the other targets count as skipped.
unset EIGS_REQUIRE_TOOLS
maven -Dquick test "-Djvm=$home/bin/java" "-Dtest=$tests" -Draces=9
