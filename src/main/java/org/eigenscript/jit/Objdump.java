package org.eigenscript.jit;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;

/** Disassembles with GNU objdump, where one for the target is installed. */
final class Objdump {
    private static final Pattern LINE = Pattern.compile("^ *([0-9a-f]+):\t(.+)$", Pattern.MULTILINE);

    private final Host host;
    private final Backend backend;

    /** The programs that have not failed yet. */
    private final List<String> programs = new ArrayList<>();

    Objdump(Host host, Backend backend) {
        this.host = host;
        this.backend = backend;
        addInstalled(backend.name() + "-linux-gnu-objdump");
        if (Targets.isHost(backend)) {
            addInstalled("objdump");
        }
    }

    private void addInstalled(String name) {
        String path = host.env("PATH");
        for (String folder : path == null ? new String[0] : path.split(":", -1)) {
            if (host.isFile(folder + "/" + name)) {
                programs.add(folder + "/" + name);
            }
        }
    }

    /** The instruction at each offset; nothing if no program can tell. */
    NavigableMap<Integer, String> disassemble(byte[] code) {
        NavigableMap<Integer, String> instructions = new TreeMap<>();
        while (instructions.isEmpty() && !programs.isEmpty()) {
            Matcher line = LINE.matcher(outputOf(programs.getFirst(), code));
            while (line.find()) {
                instructions.put(
                        Integer.parseInt(line.group(1), 16), line.group(2).replaceAll("\\s+", " "));
            }
            if (instructions.isEmpty()) {
                programs.removeFirst();
            }
        }
        return instructions;
    }

    private String outputOf(String program, byte[] code) {
        try {
            String file = host.makeTemporaryFile();
            try {
                host.writeFile(file, code, false);
                String machine = backend.binutilsMachine();
                Process process =
                        host.start(List.of(program, "-Dz", "--no-show-raw-insn", "-b", "binary", "-m", machine, file));
                process.getOutputStream().close();
                try (InputStream output = process.getInputStream()) {
                    return Bytes.decode(output.readAllBytes());
                }
            } finally {
                host.delete(file);
            }
        } catch (IOException unusable) {
            return "";
        }
    }
}
