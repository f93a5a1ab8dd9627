package org.eigenscript.tools.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.ModuleFinder;

/** {@code eigenscript --new}: a project that runs, has a test, and can be added to another as a package. */
public final class NewCommand {
    /** By path. An {@code @} stands for the module's name. */
    private static final Map<String, String> FILES = Map.of(
            "@.eigs", """
            # What `import @` gives: every name here that does not start with an underscore.

            define greeting(name) as:
                return f"Hello, {name}!"
            """, "main.eigs", """
            import @

            print of (@.greeting of "world")
            """, "tests/test_@.eigs", """
            import test
            import @

            test.assert_eq of [@.greeting of "Ada", "Hello, Ada!", "the greeting has the name"]
            """, ".gitignore", ModuleFinder.PACKAGES + "/\n");

    /** The files above use these for something else. */
    private static final List<String> TAKEN = List.of("main", "print");

    private NewCommand() {}

    /** Makes the folder at a path, and returns the exit status. */
    public static int run(Host host, String path) {
        return ToolFailure.statusOf(host, () -> create(host, path));
    }

    private static void create(Host host, String path) throws IOException {
        String real = host.realPath(path);
        String module = real.substring(real.lastIndexOf('/') + 1).replace('-', '_');
        if (path.isEmpty() || path.startsWith("-") || !isName(module)) {
            throw new ToolFailure("'" + path + "' cannot name a project, which must also be a name for import:"
                    + " start with a letter, use letters, digits, '_' and '-', and avoid keywords");
        }
        if (TAKEN.contains(module) || ModuleFinder.bundledModules().contains(module)) {
            throw new ToolFailure("the name '" + module + "' is taken by the language or its library; choose another");
        }
        if (host.exists(path)
                && !(host.isDirectory(path)
                        && Folders.entries(host.resolve(real)).stream()
                                .allMatch(entry -> entry.endsWith(Checkout.REPOSITORY)))) {
            throw new ToolFailure("'" + path + "' exists, and is not an empty folder");
        }
        Files.createDirectories(host.resolve(real + "/tests"));
        host.writeFile(real + "/" + Manifest.FILE, Bytes.encode(Manifest.newText(module)), false);
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            host.writeFile(
                    real + "/" + file.getKey().replace("@", module),
                    Bytes.encode(file.getValue().replace("@", module)),
                    false);
        }
        host.console()
                .out("Created " + path + ". In that folder, try:\n  eigenscript main.eigs\n  eigenscript --test\n");
    }

    private static boolean isName(String module) {
        if (!module.matches("[A-Za-z]\\w*")) {
            return false;
        }
        try {
            Parser.parse(Source.of(module, "import " + module + "\n" + module + ".x\n"));
            return true;
        } catch (SyntaxException keyword) {
            return false;
        }
    }
}
