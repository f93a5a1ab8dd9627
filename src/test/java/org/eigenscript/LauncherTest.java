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
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.testing.TempFolder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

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
        firstLaunches = shell("unset JAVA_HOME; \"$E\" hello.eigs & \"$E\" hello.eigs && wait $!");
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
    void theJarFindsNetty() throws Exception {
        write("listen.eigs", "print of (net_listen of 0)\n");
        assertEquals(new Result(0, "1\n", ""), shell("EIGS_NET_BIND=127.0.0.1 \"$E\" listen.eigs"));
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
