package org.eigenscript.tools.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.tools.LintCommand;

/** A folder of files to lint. */
record Project(Path folder) {
    record Outcome(int status, String out, String err) {}

    void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    List<Finding> lint(String name, String text) throws IOException {
        write(name, text);
        ByteArrayOutputStream ignored = new ByteArrayOutputStream();
        return new Linter(host("", ignored, ignored)).lint(name);
    }

    Outcome run(String... arguments) {
        return runWithInput("", arguments);
    }

    Outcome runWithInput(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Host host = host(input, out, err);
        int status = LintCommand.run(host, List.of(arguments));
        host.console().flush();
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private Host host(String input, ByteArrayOutputStream out, ByteArrayOutputStream err) {
        return new SystemHost(Map.of(), folder, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    }
}
