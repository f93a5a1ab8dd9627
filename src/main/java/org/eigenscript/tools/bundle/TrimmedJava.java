package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eigenscript.tools.project.Programs;
import org.eigenscript.tools.project.ToolFailure;

/** Gives a {@link RuntimeCopy} a Java of its own, with only the modules that its jars use. */
final class TrimmedJava {
    /** Encodings are found by name, which jdeps cannot see. */
    private static final String UNSEEN_MODULE = "jdk.charsets";

    /** JLine names a colour of this module, in code that the REPL does not run. It would be a third of the whole. */
    private static final String UNUSED_MODULE = "java.desktop";

    private TrimmedJava() {}

    static void link(Path runtime, List<String> jars) throws IOException {
        List<String> words =
                new ArrayList<>(List.of("--list-deps", "--ignore-missing-deps", "--multi-release", "base"));
        words.addAll(jars);
        Set<String> modules = new TreeSet<>(Set.of(UNSEEN_MODULE));
        // A line names a module, and perhaps an internal package of it.
        runJdkTool("jdeps", words)
                .lines()
                .map(line -> line.strip().replaceFirst("/.*", ""))
                .filter(name -> name.matches("(java|jdk)\\.[\\w.]+") && !name.equals(UNUSED_MODULE))
                .forEach(modules::add);
        runJdkTool(
                "jlink",
                List.of(
                        "--add-modules=" + String.join(",", modules),
                        "--no-header-files",
                        "--no-man-pages",
                        "--output=" + runtime.resolve(RuntimeCopy.HOME + "/java")));
    }

    private static String runJdkTool(String name, List<String> arguments) throws IOException {
        Path tool = Path.of(System.getProperty("java.home"), "bin", name);
        if (!Files.isExecutable(tool)) {
            throw new ToolFailure("--with-java needs " + name + ", which this Java lacks; set JAVA_HOME to a full JDK");
        }
        List<String> command = new ArrayList<>(List.of(tool.toString(), "-J-XX:TieredStopAtLevel=1"));
        command.addAll(arguments);
        try {
            return Programs.run(new ProcessBuilder(command));
        } catch (ToolFailure e) {
            throw new ToolFailure(name + " failed: " + e.getMessage());
        }
    }
}
