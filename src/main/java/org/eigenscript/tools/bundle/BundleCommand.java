package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.Tape;
import org.eigenscript.tools.SourceFiles;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.Programs;
import org.eigenscript.tools.project.ToolFailure;
import org.jspecify.annotations.Nullable;

/** {@code eigenscript --bundle}. */
public final class BundleCommand {
    private static final int USAGE = 2;

    private final Host host;
    private final List<String> operands = new ArrayList<>();
    private final List<String> extra = new ArrayList<>();
    private @Nullable String tape;
    private boolean withJava;

    private BundleCommand(Host host) {
        this.host = host;
    }

    /** Takes the arguments after the flag, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        BundleCommand command = new BundleCommand(host);
        return ToolFailure.statusOf(host, () -> command.parse(arguments.iterator())) != 0
                ? USAGE
                : ToolFailure.statusOf(host, command::bundle);
    }

    private void parse(Iterator<String> words) throws ToolFailure {
        while (words.hasNext()) {
            String word = words.next();
            switch (word) {
                case "--with-java" -> withJava = true;
                case "--with-tape" -> tape = path(word, words);
                case "--with-files" -> extra.add(path(word, words));
                default -> {
                    if (word.startsWith("-")) {
                        throw new ToolFailure("unknown option '" + word + "' for --bundle");
                    }
                    operands.add(word);
                }
            }
        }
        if (operands.size() != 2) {
            throw new ToolFailure("--bundle needs a program and a name for the output: --bundle FILE OUTPUT");
        }
    }

    private static String path(String option, Iterator<String> words) throws ToolFailure {
        if (!words.hasNext()) {
            throw new ToolFailure(option + " needs a path");
        }
        return words.next();
    }

    private void bundle() throws IOException {
        String script = operands.get(0);
        String output = operands.get(1);
        checkPaths(script, output);
        Program program = new Program(host, script, SourceFiles.find(host, extra, ""));
        Path target = host.resolve(host.realPath(output));
        // Beside the output, which then arrives by renaming.
        Path work = Files.createTempDirectory(target.getParent(), ".bundle").toRealPath();
        Thread onSignal = new Thread(() -> discard(work));
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            Files.move(write(program, work), target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Programs.forget(onSignal);
            Folders.delete(work);
        }
        host.console()
                .out("Wrote " + output + " (" + Math.ceilDiv(Files.size(target), 1_000_000) + " MB). It needs "
                        + (withJava ? "no Java" : "Java 25 or later") + ".\n");
    }

    private void checkPaths(String script, String output) throws IOException {
        if (!host.isFile(script)) {
            throw new ToolFailure("cannot read file '" + script + "'");
        }
        if (output.isEmpty() || output.endsWith("/")) {
            throw new ToolFailure("'" + output + "' is not the name of a file, which the output needs");
        }
        if (host.exists(output) && !(host.isFile(output) && isReplaceable(host.resolve(output)))) {
            throw new ToolFailure(
                    "'" + output + "' exists and is not a bundle; choose another name, or delete it first");
        }
        Path folder = Folders.parent(host.resolve(host.realPath(output)));
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new ToolFailure("cannot write '" + output + "': its folder is missing or not writable");
        }
        if (tape != null) {
            try {
                Tape.check(host, tape);
            } catch (Tape.Refused e) {
                throw new ToolFailure(String.valueOf(e.getMessage()));
            }
        }
    }

    private static boolean isReplaceable(Path file) throws IOException {
        return Files.size(file) == 0 || BundleFile.isBundle(file);
    }

    private Path write(Program program, Path work) throws IOException {
        Path programFolder = work.resolve("program");
        Path script = ProgramCopy.write(host, program, programFolder);
        if (tape != null) {
            Files.copy(host.resolve(tape), programFolder.resolve("tape"));
        }
        Path bundle = work.resolve("bundle");
        BundleFile.write(
                bundle,
                Archive.of(host, writeRuntime(program, work.resolve("runtime"))),
                Archive.of(host, programFolder),
                host.scriptText(programFolder.relativize(script)));
        return bundle;
    }

    private Path writeRuntime(Program program, Path folder) throws IOException {
        List<String> jars = RuntimeCopy.write(program, folder);
        if (withJava) {
            TrimmedJava.link(program, folder, jars);
        }
        return folder;
    }

    private static void discard(Path work) {
        try {
            Folders.delete(work);
        } catch (IOException e) {
            // The process is ending, and its other threads may still be writing there.
        }
    }
}
