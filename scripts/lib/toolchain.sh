# Finds or installs the JDK and Maven. Needs $_root, the checkout.

. "$_root/scripts/lib/jdk.sh"

# install_tool FOLDER PACKAGE_ARGUMENT...
install_tool() {
    has micromamba || return 1
    _prefix=$_tools/$1
    shift
    echo "eigenscript: installing $1 in $_prefix" >&2
    rm -rf "$_prefix"
    mkdir -p "$_tools" && micromamba create -q -y -p "$_prefix" --override-channels -c conda-forge "$@" >&2
}

# Sets $_jdk and exports it as JAVA_HOME.
need_jdk() {
    _jdk=$(find_jdk)
    if [ -z "$_jdk" ] && install_tool jdk "openjdk=$_java_release"; then
        _jdk=$(find_jdk)
    fi
    is_jdk "$_jdk" || fail "no JDK $_java_release or later found in JAVA_HOME, on PATH or in the usual folders." \
        "Install one (the package openjdk-$_java_release-jdk, or Temurin $_java_release) and set JAVA_HOME to it," \
        "or put micromamba on PATH, and one is installed for you."
    export JAVA_HOME="$_jdk"
}

# Sets $_maven.
need_maven() {
    _maven=mvn
    has mvn || _maven=$_tools/maven/bin/mvn
    has "$_maven" || install_tool maven maven --no-deps || fail "Maven is needed to build, and mvn is not on PATH." \
        "Install Maven 3.8 or later (the package maven), or put micromamba on PATH, and it is installed for you."
}

# Runs Maven in the checkout.
maven() (
    cd "$_root" && LC_ALL=C.UTF-8 exec "$_maven" --batch-mode --no-transfer-progress -Dstyle.color=never "$@"
)
