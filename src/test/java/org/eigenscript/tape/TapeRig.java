package org.eigenscript.tape;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;

/** A folder with one script and one tape, to record and replay in. */
record TapeRig(Path folder) {
    static final String HEADER = "V 3 0.40.0\n";
    static final String FIRST_HEADER = "V 2 0.40.0\n";
    static final String SCRIPT = "script.eigs";
    static final String TAPE = "run.tape";

    static List<Map<String, String>> tiers() {
        return List.of(Scripts.INTERPRETED, Scripts.COMPILED);
    }

    static Map<String, String> with(Map<String, String> env, String name, String value) {
        Map<String, String> wider = new HashMap<>(env);
        wider.put(name, value);
        return wider;
    }

    void write(String name, String content) throws IOException {
        Files.write(folder.resolve(name), Bytes.encode(content));
    }

    String read(String name) throws IOException {
        return Bytes.decode(Files.readAllBytes(folder.resolve(name)));
    }

    Result run(Map<String, String> env) {
        return Scripts.runIn(folder, List.of(SCRIPT), env, "");
    }

    Result recordRun(String source, Map<String, String> env) throws IOException {
        write(SCRIPT, source);
        return run(with(env, "EIGS_TRACE", TAPE));
    }

    Result replay(Map<String, String> env) {
        return run(with(env, "EIGS_REPLAY", TAPE));
    }

    Result replay(String source, String tape, Map<String, String> env) throws IOException {
        write(SCRIPT, source);
        write(TAPE, tape);
        return replay(env);
    }
}
