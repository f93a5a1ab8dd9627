package org.eigenscript.tools.bundle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.tools.project.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes into a bundle. {@code LauncherTest} runs a whole one. */
class BundleContentTest {
    @TempDir
    Path source;

    @TempDir
    Path copy;

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();

    private void write(String name, String text) throws IOException {
        Files.createDirectories(source.resolve(name).getParent());
        Files.writeString(source.resolve(name), text);
    }

    private Host host() {
        return new SystemHost(Map.of("EIGS_PATH", "shelf"), source, InputStream.nullInputStream(), said, said);
    }

    /** Runs the copy, with the sources deleted. */
    private Result runCopy(String script, String... extra) throws IOException {
        Path main = ProgramCopy.write(host(), new Program(host(), script, List.of(extra)), copy.toRealPath());
        for (Path entry : Folders.entries(source)) {
            Folders.delete(entry);
        }
        return Scripts.runIn(source, List.of(main.toString()), Scripts.INTERPRETED, "");
    }

    private List<String> copiedNames() throws IOException {
        try (Stream<Path> files = Files.walk(copy)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void everyWayOfFindingAFileStillFindsIt() throws IOException {
        write("app/eigs.json", "{}");
        write("app/bin/main.eigs", """
                import near
                import at_root
                import deep.inner
                import package
                import linked
                import shelved
                import own_library
                load_file of "../../outside.eigs"
                load_file of "in_working_directory.eigs"
                print of [near.v, at_root.v, deep.inner.v, package.v, linked.v, shelved.v, own_library.v, outside, working]
                """);
        write("app/bin/near.eigs", "v is 1");
        write("app/at_root.eigs", "v is 2");
        write("app/deep/inner.eigs", "v is 3");
        write("app/eigs_modules/package/package.eigs", "import other\nv is other.v");
        write("app/eigs_modules/package/eigs.json", "{}");
        write("app/eigs_modules/other/other.eigs", "v is 4");
        write("elsewhere/linked.eigs", "import beside\nv is beside.v");
        write("elsewhere/beside.eigs", "v is 5");
        Files.createSymbolicLink(source.resolve("app/eigs_modules/linked"), source.resolve("elsewhere"));
        write("shelf/shelved.eigs", "v is 6");
        write("shelf/lib/own_library.eigs", "v is 7");
        write("outside.eigs", "outside is 8");
        write("in_working_directory.eigs", "working is 9");
        assertEquals(new Result(0, "[1, 2, 3, 4, 5, 6, 7, 8, 9]\n", ""), runCopy("app/bin/main.eigs"));
    }

    @Test
    void nothingElseOfTheUsersGoesIn() throws IOException {
        write("main.eigs", "print of 1");
        write("secret.txt", "secret");
        write("unused.eigs", "");
        write("eigs_modules/p/LICENSE", "");
        write("eigs_modules/p/.git/config", "");
        write("eigs_modules/.edited/p/mine.eigs", "");
        Files.createSymbolicLink(source.resolve("eigs_modules/p/notes"), source.resolve("secret.txt"));
        runCopy("main.eigs");
        assertEquals(
                List.of("LICENSE", "eigs.json", "eigs_modules", "files", "main.eigs", "p"),
                copiedNames().stream().skip(1).sorted().toList());
    }

    @Test
    void aComputedNameNeedsItsFileToBeNamed() throws IOException {
        write("main.eigs", "load_file of (\"plugins/\" + \"a.eigs\")");
        write("plugins/a.eigs", "import helper\nprint of helper.v");
        write("plugins/helper.eigs", "v is 1");
        assertEquals(1, new Program(host(), "main.eigs", List.of()).files.size());
        assertTrue(said.toString(StandardCharsets.UTF_8).contains("--with-files"));
        assertEquals(new Result(0, "1\n", ""), runCopy("main.eigs", "plugins/a.eigs"));
    }

    @Test
    void anImportThatIsOnlyTriedMayBeMissing() throws IOException {
        write("main.eigs", "try:\n    import absent\ncatch e:\n    print of e.kind");
        assertEquals(new Result(0, "io\n", ""), runCopy("main.eigs"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " :: ", textBlock = """
            missing.eigs out                     :: cannot read file 'missing.eigs'
            good.eigs good.eigs                  :: exists and is not a bundle
            good.eigs dist/                      :: is not the name of a file
            good.eigs nowhere/out                :: its folder is missing
            good.eigs out --with-tape good.eigs  :: refusing to replay
            good.eigs out --with-files nowhere   :: no such file or folder
            needs.eigs out                       :: imports 'absent', which is not found
            uses_bad.eigs out                    :: bad.eigs' does not parse
            """)
    void aBundleThatCouldNotRunIsRefused(String words, String reason) throws IOException {
        write("good.eigs", "print of 1");
        write("needs.eigs", "if 1:\n    import absent");
        write("uses_bad.eigs", "import bad");
        write("bad.eigs", "x = 1");
        List<Path> before = Folders.entries(source);
        Result result = Scripts.runIn(source, List.of(("--bundle " + words).split(" ")), Map.of(), "");
        assertEquals(1, result.exitCode());
        assertTrue(result.stderr().contains(reason), result.stderr());
        assertEquals(before, Folders.entries(source));
    }

    private boolean carries(String script, String jar) throws IOException {
        write("main.eigs", script);
        return OptionalJars.isNeeded(jar, new Program(host(), "main.eigs", List.of()));
    }

    @Test
    void aJarGoesInOnlyIfTheProgramCanUseIt() throws IOException {
        assertFalse(carries("import stats\nimport io\nimport json", "netty-common-4.jar"));
        assertTrue(carries("f is net_listen", "netty-common-4.jar"));
        assertTrue(carries("import http", "netty-common-4.jar"));
        assertFalse(carries("import http", "sqlite-jdbc-3.jar"));
        assertTrue(carries("eval of (read_line of null)", "sqlite-jdbc-3.jar"));
        assertFalse(carries("eval of (read_line of null)", "org.eclipse.lsp4j-1.jar"));
        assertTrue(carries("print of 1", "unheard-of-1.jar"));
    }

    @Test
    void noOtherBuiltinsUseThoseJars() {
        JavaClasses builtins = new ClassFileImporter()
                .withImportOption(location -> !location.contains("/test-classes/"))
                .importPackages("org.eigenscript.builtins");
        Map.of(
                        OptionalJars.NETWORK, new String[] {"io.netty..", "org.eigenscript.net.."},
                        OptionalJars.DATABASES, new String[] {"java.sql..", "org.eigenscript..sql.."})
                .forEach((jars, libraries) -> noClasses()
                        .that()
                        .resideOutsideOfPackages(jars.users.toArray(String[]::new))
                        .and()
                        .doNotHaveSimpleName("BuiltinTable")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(libraries)
                        .check(builtins));
    }
}
