package org.eigenscript.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.cli.Main;

/** The command line that runs the code under test in a JVM of its own, with the launcher's options. */
public final class OwnJvm {
    /** For a short run, in which HotSpot's optimiser would only take time. */
    public static final String QUICK = "-XX:TieredStopAtLevel=1";

    private OwnJvm() {}

    public static List<String> command(List<String> javaOptions, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("@" + Path.of("scripts/jvm.options").toAbsolutePath());
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
