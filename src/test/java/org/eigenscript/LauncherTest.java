package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.testing.TempFolder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts {@code ./eigenscript} as a user does, from a shell, in a fresh copy of the checkout. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LauncherTest {
    private static final Result HELLO = new Result(0, "hello\n", "");

    private TempFolder folder;
    private Path checkout;
    private Result firstLaunches;

    @BeforeAll
    void launchTwiceAtOnceWithNothingBuilt() throws Exception {
        folder = new TempFolder();
        checkout = folder.path().resolve("a checkout, caf\u00e9");
        Files.createDirectories(checkout);
        for (String part : List.of("eigenscript", "pom.xml", ".mvn", "scripts", "examples", "src/main")) {
            TempFolder.copy(Path.of(part), checkout.resolve(part));
        }
        write("hello.eigs", "print of \"hello\"\n");
        firstLaunches = shell(
                "unset JAVA_HOME; export JAVA_TOOL_OPTIONS=-XX:+UseG1GC; \"$E\" hello.eigs & \"$E\" hello.eigs && wait $!");
    }

    @AfterAll
    void removeTheCopy() throws IOException {
        folder.close();
    }

    @Test
    void bothFirstLaunchesPrintOnlyTheScriptsOutput() {
        assertEquals(new Result(0, "hello\nhello\n", ""), firstLaunches);
    }

    @Test
    void runsThroughAChainOfLinksOnThePath() throws Exception {
        assertEquals(
                HELLO,
                shell("mkdir bin && ln -s \"$E\" absolute && ln -s ../absolute bin/eigs"
                        + " && PATH=$PWD/bin:$PATH && eigs hello.eigs"));
    }

    @Test
    void theJvmAcceptsTheCache() throws Exception {
        assertEquals(HELLO, shell("EIGS_JAVA_OPTS=-XX:AOTMode=on \"$E\" hello.eigs"));
    }

    @Test
    void buildInfoNamesTheRelease() throws Exception {
        Result result = shell("\"$E\" --build-info | grep -cE '^release: [0-9]+[.][0-9]+[.][0-9]+'");
        assertEquals(new Result(0, "1\n", ""), result);
    }

    @Test
    void theJarFindsNetty() throws Exception {
        write("listen.eigs", "print of (net_listen of 0)\n");
        assertEquals(new Result(0, "1\n", ""), shell("EIGS_NET_BIND=127.0.0.1 \"$E\" listen.eigs"));
    }

    @Test
    void aDriverLoadsOnlyIfItIsUsedAndLeavesNoFile() throws Exception {
        write("query.eigs", "import sql\nprint of (sql.value of [sql.connect of \"sqlite::memory:\", \"SELECT 7\"])\n");
        assertEquals(
                new Result(0, "7\norg.sqlite.JDBC \n", ""),
                shell(
                        "mkdir scratch && EIGS_JAVA_OPTS=\"-Djava.io.tmpdir=$PWD/scratch -Xlog:class+load:file=classes\""
                                + " \"$E\" query.eigs && ls -A scratch && grep -o 'org.sqlite.JDBC \\|org.postgresql' classes | uniq"));
    }

    @Test
    void aBundleRunsReplaysAndRefusesDamage() throws Exception {
        Files.createDirectories(folder.path().resolve("project/eigs_modules/dice"));
        write("project/eigs_modules/dice/dice.eigs", "roll is random of null\n");
        write("project/it's.eigs", """
                import dice
                print of (args of null)
                if (len of (args of null)) == 0:
                    throw of (str of dice.roll)
                print of (read_line of null)
                exit of 7
                """);
        Result recorded = shell("cd project && \"$E\" --trace ../tape it*.eigs");
        Result made = shell("\"$E\" --bundle project/it*.eigs 'an app' --with-tape tape && rm -r project tape");
        assertEquals(0, made.exitCode(), made::toString);

        String cached = "export XDG_CACHE_HOME=\"$PWD/caches\" && ";
        assertEquals(
                new Result(7, "[\"--help\", \"a b\"]\ninput\n", ""),
                shell(cached + "echo input | './an app' --help 'a b'"));
        assertEquals(recorded, shell(cached + "EIGS_JAVA_OPTS=-XX:AOTMode=on './an app' --replay"));

        for (String damage : List.of(
                "head -c 99999 'an app' >bad",
                "{ head -c 99999 'an app'; tail -c +100001 'an app'; } >bad",
                "{ head -c 99999 'an app'; printf 12345678; tail -c +100008 'an app'; } >bad && rm -r caches")) {
            assertEquals(
                    new Result(3, "", "./bad: this bundle is truncated or damaged; copy or download it again\n"),
                    shell(cached + damage + " && chmod +x bad && ./bad"),
                    damage);
        }
    }

    @Test
    void aMachineWithoutABackEndInterprets() throws Exception {
        write("sum.eigs", "sum is 0\nfor i in range of 100000:\n    sum is sum + i\nprint of sum\n");
        String run = "EIGS_JAVA_OPTS=-Dos.arch=ppc64le EIGS_JIT_EAGER=1 \"$E\" ";
        assertEquals(new Result(0, "4999950000\n", ""), shell(run + "sum.eigs"));
        String log = shell(run + "--jit-log sum.eigs").stderr();
        assertTrue(log.contains("there is no back end for this machine"), log);
    }

    @Test
    void anUnusableCacheIsIgnored() throws Exception {
        Path cache = checkout.resolve("target/launcher/eigenscript.aot");
        Path saved = Files.move(cache, folder.path().resolve("saved.aot"));
        try {
            Files.writeString(cache, "not a cache");
            assertEquals(HELLO, shell("\"$E\" hello.eigs"));
        } finally {
            Files.delete(cache);
            Files.move(saved, cache);
        }
    }

    @Test
    void onlyChangedBytesCauseABuild() throws Exception {
        Path jar = checkout.resolve("target/launcher/eigenscript.jar");
        FileTime built = Files.getLastModifiedTime(jar);
        assertEquals(HELLO, shell("touch \"${E%/*}/pom.xml\" && \"$E\" hello.eigs"));
        assertEquals(built, Files.getLastModifiedTime(jar));

        Path broken = Files.writeString(checkout.resolve("src/main/java/org/eigenscript/cli/Broken.java"), "not Java");
        Result failed = shell("\"$E\" hello.eigs");
        Files.delete(broken);
        assertEquals(1, failed.exitCode());
        assertEquals("", failed.stdout());
        assertTrue(failed.stderr().contains("Broken.java"), failed.stderr());

        assertEquals(HELLO, shell("\"$E\" hello.eigs"));
        assertNotEquals(built, Files.getLastModifiedTime(jar));
    }

    @Test
    void fileNamesAreBytesUnderAnyLocale() throws Exception {
        assertEquals(
                HELLO,
                shell("name=$(printf 'caf\\303\\251 \\377') && mkdir \"$name\" && cp hello.eigs \"$name/$name.eigs\""
                        + " && (cd \"$name\" && LC_ALL=C \"$E\" \"$name.eigs\") && rm -r \"$name\""));
    }

    @Test
    void aClosedPipeEndsTheProgramQuietly() throws Exception {
        write("endless.eigs", "loop while 1:\n    print of \"y\"\n");
        assertEquals(new Result(0, "y\n", ""), shell("\"$E\" endless.eigs | head -n 1"));
    }

    @Test
    void outputComesBeforeTheErrorThatFollowsIt() throws Exception {
        write("fails.eigs", "print of \"first\"\nthrow of \"second\"\n");
        Result merged = shell("\"$E\" fails.eigs 2>&1");
        assertEquals(1, merged.exitCode());
        assertTrue(merged.stdout().startsWith("first\nsecond\n"), merged.stdout());
        assertFalse(shell("\"$E\" fails.eigs").stdout().contains("second"));
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void theCacheServesAnOlderProcessor() throws Exception {
        Legs.need(shell("command -v qemu-x86_64").exitCode() == 0, "qemu-user");
        assertEquals(HELLO, shell("""
                build=${E%/*}/target/launcher
                LC_ALL=C.UTF-8 qemu-x86_64 -cpu Nehalem "$(sed -n 2p "$build/stamp")/bin/java" \\
                    "@${E%/*}/scripts/jvm.options" -XX:AOTMode=on "-XX:AOTCache=$build/eigenscript.aot" \\
                    -jar "$build/eigenscript.jar" hello.eigs
                """));
    }

    @Test
    void aMisspeltOptionForTheJvmIsReported() throws Exception {
        assertTrue(
                shell("EIGS_JAVA_OPTS=-XX:+NoSuch \"$E\" hello.eigs").stderr().contains("NoSuch"));
    }

    @Test
    void theCodeOfAModuleIsSaved() throws Exception {
        assertEquals(
                "1",
                shell("XDG_CACHE_HOME=$PWD/saved \"$E\" -e 'import utf8' && find saved -type f | wc -l")
                        .stdout()
                        .trim());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void lookingForAModuleOpensNoOtherJar() throws Exception {
        write("mine.eigs", "x is 1\n");
        write(
                "opens.eigs",
                "import mine\nprint of (exec_capture of ([\"sh\", \"-c\", \"ls -l /proc/$PPID/fd\"]))[1]\n");
        String open = shell("\"$E\" opens.eigs").stdout();
        assertTrue(open.contains("eigenscript.jar") && !open.contains("/jars/"), open);
    }

    @Test
    void theCacheServesALargerMachine() throws Exception {
        assertEquals(HELLO, shell("EIGS_JAVA_OPTS='-XX:MaxRAM=512g -XX:AOTMode=on' \"$E\" hello.eigs"));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 300, 1024, 8192})
    void theDefaultCapIsHalfOfWhatTheJvmFindsAvailable(int megabytes) throws Exception {
        assertEquals(megabytes / 2.0, defaultCap("EIGS_JAVA_OPTS=-XX:MaxRAM=" + megabytes + "m"), 8);
    }

    @Test
    void sizingTheJavaHeapLeavesTheDefaultCapAlone() throws Exception {
        // The launcher's own figure stops at about 60 GB.
        assertEquals(Math.min(defaultCap(""), 50_000), Math.min(defaultCap("EIGS_JAVA_OPTS=-Xmx64m"), 50_000), 8);
    }

    /** In megabytes, from the error for a matrix that fits no machine. */
    private int defaultCap(String prefix) throws Exception {
        write("cap.eigs", """
                try:
                    zeros of [2000000000, 1000]
                catch e:
                    print of (regex_find of [e.message, "[0-9]+"])[0]
                """);
        Result result = shell(prefix + " \"$E\" cap.eigs");
        assertEquals("", result.stderr());
        return Integer.parseInt(result.stdout().strip());
    }

    @Test
    void aScriptLoadsNoClassOfManagementOrOfTheDesktop() throws Exception {
        assertEquals(HELLO, shell("EIGS_JAVA_OPTS=-Xlog:class+load:file=classes.log \"$E\" hello.eigs"));
        String log = Files.readString(folder.path().resolve("classes.log"));
        assertTrue(log.contains(" org.eigenscript.vm.runtime.Vm "));
        for (String unwanted : List.of(".management.", ".awt.", ".java2d.", " javax.imageio.", " javax.sound.")) {
            assertFalse(log.contains(unwanted), unwanted);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void runsInALimitedAddressSpace() throws Exception {
        write("fill.eigs", """
                print of (thread_join of (spawn of (() => "hello")))
                held is []
                try:
                    loop while 1:
                        append of [held, buffer of 1000000]
                catch e:
                    held is null
                    print of e.kind
                """);
        for (String kilobytes : List.of("4000000", "1500000")) {
            assertEquals(new Result(0, "hello\nlimit\n", ""), shell("ulimit -v " + kilobytes + "; \"$E\" fill.eigs"));
        }
        assertTrue(defaultCap("ulimit -v 4096000;") <= 1000);
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(strings = {"ulimit -v 1000000", "ulimit -d 200000"})
    void tooLittleMemoryGivesOneLine(String limit) throws Exception {
        Result result = shell(limit + "; \"$E\" hello.eigs");
        assertEquals(1, result.exitCode());
        assertTrue(result.stderr().matches(".*cannot start.*ulimit.*\n"), result.stderr());
    }

    @Test
    void aDeletedWorkingDirectoryGivesOneLine() throws Exception {
        Result result = shell("mkdir gone && cd gone && rmdir ../gone && \"$E\" --version");
        assertEquals(1, result.exitCode());
        // The shell may complain before it reads the launcher.
        assertEquals(
                List.of("eigenscript: cannot start, because the working directory no longer exists."),
                result.stderr().lines().filter(line -> !line.contains("getcwd")).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_TOOL_OPTIONS, -XX:+UseG1GC",
        "JAVA_TOOL_OPTIONS, -Xshare:off",
        "JDK_JAVA_OPTIONS, -XX:+UseParallelGC -Xmx16m",
        "_JAVA_OPTIONS, -Dquoted=\"a $b\"",
        "_JAVA_OPTIONS, ''",
        "LC_ALL, C",
        "EIGS_JAVA_OPTS, -XX:+UseG1GC",
        "EIGS_JAVA_OPTS, -XX:+UseZGC",
        "EIGS_JAVA_OPTS, -Xshare:off"
    })
    void javasVariablesReachTheScriptAndDoNotStopTheJvm(String name, String value) throws Exception {
        write("variable.eigs", """
                name is (args of null)[0]
                print of (env_get of name)
                write of (exec_capture of ["printenv", name])[1]
                """);
        assertEquals(
                new Result(0, (value + "\n").repeat(2), ""),
                shell(name + "='" + value + "' \"$E\" variable.eigs " + name));
    }

    @Test
    void aChildGetsTheCallersVariablesAndNoOthers() throws Exception {
        write("env.eigs", "write of (exec_capture of [\"sh\", \"-c\", \"env\"])[1]\n");
        assertEquals(new Result(0, "", ""), shell("""
                ulimit -v 4000000
                env -i "PATH=$PATH" sh -c env | grep -v -e ^_= -e ^SHLVL= | sort >callers
                env -i "PATH=$PATH" "$E" env.eigs | grep -v -e ^_= -e ^SHLVL= | sort | diff callers -
                """));
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_402, 1", "24.0.2, 1", "25, 0", "25.0.3, 0", "26-ea, 0", "27.0.1, 0", "100, 0"})
    void java25OrLaterWillDo(String version, int status) throws Exception {
        assertEquals(new Result(status, "", ""), shell("""
                mkdir -p jdk/bin && touch jdk/bin/javac && chmod +x jdk/bin/javac
                printf 'JAVA_VERSION_DATE="2030-01-01"\\nJAVA_VERSION="%s"\\n' VERSION_HERE >jdk/release
                _root=${E%/*} && . "$_root/scripts/lib/jdk.sh" && is_jdk jdk
                """.replace("VERSION_HERE", version)));
    }

    @Test
    void closedInputHasNoLine() throws Exception {
        write("closed.eigs", "print of ((read_line of null) == null)\n");
        assertEquals(new Result(0, "true\n", ""), shell("\"$E\" closed.eigs <&-"));
    }

    @Test
    void closedOutputIsAnError() throws Exception {
        assertEquals(
                new Result(1, "", "Error: cannot write the output: Bad file descriptor\n"),
                shell("\"$E\" hello.eigs >&-"));
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(ints = {0, 1, 2})
    void noFileOfTheJvmsTakesAClosedDescriptor(int descriptor) throws Exception {
        write("link.eigs", "exec_capture of [\"sh\", \"-c\", \"readlink /proc/$PPID/fd/" + descriptor + " >link\"]\n");
        assertEquals(new Result(0, "/dev/null\n", ""), shell("\"$E\" link.eigs " + descriptor + ">&- && cat link"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLongLineIsRefusedBeforeItIsHeld() throws Exception {
        write("line.eigs", """
                try:
                    read_line of null
                catch e:
                    print of e.kind
                print of (regex_match of [read_text of "/proc/self/status", "VmHWM:[^0-9]*([0-9]+)"])[1]
                """);
        Result result = shell("head -c 250M /dev/zero 2>&- | tr '\\0' a 2>&- | EIGS_MAX_HEAP=16m \"$E\" line.eigs");
        List<String> lines = result.stdout().lines().toList();
        assertEquals("limit", lines.getFirst(), result.toString());
        assertTrue(Integer.parseInt(lines.get(1)) < 150 << 10, result.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read_line of null",
                "proc_read_line of 0",
                "read_text of \"/dev/zero\"",
                "read_bytes of \"/dev/zero\"",
                "read_bytes_buf of [\"/dev/zero\", 500000000]",
                "build_corpus of [[\"/dev/zero\"], 1, \"tokens\", \"words\"]",
                "build_corpus of [[\"comment\" for i in range of 200], 1, \"tokens\", \"words\"]",
                "exec_capture of [\"sh\", \"-c\", \"exec cat /dev/zero 2>&-\"]",
                "proc_read_line of (proc_spawn of [\"sh\", \"-c\", \"exec cat /dev/zero 2>&-\"])[2]"
            })
    void endlessInputMeetsTheHeapsCapBeforeJavas(String call) throws Exception {
        write("comment", "#".repeat(1 << 20));
        write("endless.eigs", "try:\n    " + call + "\ncatch e:\n    print of e.message\n");
        assertEquals(
                new Result(0, "out of memory (the heap is limited to 4 MB; EIGS_MAX_HEAP sets the limit)\n", ""),
                shell("EIGS_JAVA_OPTS=-Xmx64m EIGS_MAX_HEAP=4m \"$E\" endless.eigs </dev/zero"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"read_line of null", "proc_read_line of pipe"})
    void theLineAfterARefusedOneComesNext(String call) throws Exception {
        write("lines", "a".repeat(5 << 20) + "\nnext\n");
        write("lines.eigs", """
                pipe is (proc_spawn of ["sh", "-c", "exec cat lines 2>&-"])[2]
                for i in range of 3:
                    try:
                        print of (%s)
                    catch e:
                        print of e.kind
                """.formatted(call));
        assertEquals(new Result(0, "limit\nnext\nnull\n", ""), shell("EIGS_MAX_HEAP=4m \"$E\" lines.eigs <lines"));
    }

    private void write(String name, String source) throws IOException {
        Files.writeString(folder.path().resolve(name), source);
    }

    /** Runs a command outside the checkout, with the launcher's path in $E. */
    private Result shell(String command) throws IOException, InterruptedException {
        Path out = folder.path().resolve("stdout");
        Path err = folder.path().resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(folder.path().toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("EIGS_") || name.endsWith("_OPTIONS"));
        builder.environment().put("E", checkout.resolve("eigenscript").toString());
        // Last on PATH, so that the launcher has to pass over an older default java, yet can always find a JDK.
        builder.environment().merge("PATH", ":" + System.getProperty("java.home") + "/bin", String::concat);
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(Scripts.PATIENCE)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError("still running: " + command);
        }
        return new Result(
                process.exitValue(), Bytes.decode(Files.readAllBytes(out)), Bytes.decode(Files.readAllBytes(err)));
    }
}
