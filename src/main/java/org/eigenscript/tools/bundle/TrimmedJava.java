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

    /** It is a third of the whole, so only a program that can draw or sound gets it. */
    private static final String DESKTOP_MODULE = "java.desktop";

    private static final List<String> DESKTOP_USERS = OptionalJars.packages("gfx", "audio", "plot");

    private TrimmedJava() {}

    static void link(Program program, Path runtime, List<String> jars) throws IOException {
        List<String> words =
                new ArrayList<>(List.of("--list-deps", "--ignore-missing-deps", "--multi-release", "base"));
        words.addAll(jars);
        Set<String> modules = new TreeSet<>(Set.of(UNSEEN_MODULE));
        // A line names a module, and perhaps an internal package of it.
        runJdkTool("jdeps", words)
                .lines()
                .map(line -> line.strip().replaceFirst("/.*", ""))
                .filter(name -> name.matches("(java|jdk)\\.[\\w.]+"))
                .forEach(modules::add);
        if (DESKTOP_USERS.stream().noneMatch(program::canUse)) {
            modules.remove(DESKTOP_MODULE);
        }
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
