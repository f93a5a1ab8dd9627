package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.ToolFailure;

/** Copies the running EigenScript into a folder, in the layout of an installed one, with only the jars that a program can use. */
final class RuntimeCopy {
    private static final String LAUNCHER = "bin/eigenscript";
    static final String HOME = "lib/eigenscript";

    private static final List<String> SCRIPTS =
            List.of("aot_training.eigs", "jvm.options", "lib/installed.sh", "lib/jdk.sh", "lib/jvm.sh");

    private RuntimeCopy() {}

    /** Returns its jars. */
    static List<String> write(Program program, Path folder) throws IOException {
        Path jar = Path.of(System.getProperty("java.class.path", ""));
        if (!Files.isRegularFile(jar)) {
            throw new ToolFailure("only the eigenscript command of a checkout or an installed copy can make a bundle");
        }
        Path beside = Folders.parent(jar.toRealPath());
        boolean isInstalled = Files.isDirectory(beside.resolve("scripts"));
        Path scripts = beside.resolve(isInstalled ? "scripts" : "../../scripts");
        Path home = folder.resolve(HOME);

        copy(
                isInstalled ? beside.resolve("../../" + LAUNCHER) : scripts.resolve("dist/eigenscript"),
                folder.resolve(LAUNCHER));
        Files.setPosixFilePermissions(folder.resolve(LAUNCHER), PosixFilePermissions.fromString("rwxr-xr-x"));
        for (String script : SCRIPTS) {
            copy(scripts.resolve(script), home.resolve("scripts/" + script));
        }
        List<String> jars = new ArrayList<>(List.of(copy(jar, home.resolve("eigenscript.jar"))));
        for (String library : classPathOf(jar)) {
            Path file = beside.resolve(library);
            if (Files.isRegularFile(file)
                    && OptionalJars.isNeeded(file.getFileName().toString(), program)) {
                jars.add(copy(file, home.resolve(library)));
            }
        }
        return jars;
    }

    private static String[] classPathOf(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.getManifest()
                    .getMainAttributes()
                    .getValue(Attributes.Name.CLASS_PATH)
                    .split(" ", -1);
        }
    }

    private static String copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        return Files.copy(from, to).toString();
    }
}
