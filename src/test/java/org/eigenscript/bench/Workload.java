package org.eigenscript.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A benchmark at the gate's size. Its files are held in memory, so no count depends on where the checkout lies.
 *
 * @param files the text of each file, by name
 */
record Workload(Map<String, String> files) {
    static final String MAIN = "main.eigs";

    private static final String SUFFIX = ".eigs";
    private static final Path SIZES = Path.of("bench/gate/sizes.txt");

    /** The single files of bench/workloads and bench/everyday, and the folders of bench/programs. */
    private static Map<String, Path> places() {
        Map<String, Path> places = new TreeMap<>();
        for (String folder : List.of("bench/workloads", "bench/everyday")) {
            for (Path script : scriptsIn(Path.of(folder))) {
                places.put(script.getFileName().toString().replace(SUFFIX, ""), script);
            }
        }
        for (Path folder : list(Path.of("bench/programs"))) {
            if (Files.isDirectory(folder)) {
                places.put(folder.getFileName().toString(), folder);
            }
        }
        return places;
    }

    static List<String> names() {
        List<List<String>> sizes = rows(read(SIZES));
        return places().keySet().stream()
                .filter(name -> !sizes.contains(List.of(name, "uncounted")))
                .toList();
    }

    static Workload named(String name) {
        Path place = places().get(name);
        Map<String, String> files = new HashMap<>();
        if (Files.isDirectory(place)) {
            scriptsIn(place).forEach(script -> files.put(script.getFileName().toString(), read(script)));
        } else {
            files.put(MAIN, read(place));
        }
        List<String> size = rows(read(SIZES)).stream()
                .filter(row -> row.getFirst().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalStateException(SIZES + " has no line for " + name));
        for (String setting : size.subList(1, size.size())) {
            files.put(MAIN, resized(files.get(MAIN), setting));
        }
        return new Workload(files);
    }

    private static String resized(String source, String setting) {
        String[] parts = setting.split("=", 2);
        Matcher definition =
                Pattern.compile("^" + parts[0] + " is \\d+", Pattern.MULTILINE).matcher(source);
        if (!definition.find()) {
            throw new IllegalStateException(SIZES + " sets " + parts[0] + ", which its benchmark does not define");
        }
        return definition.replaceFirst(parts[0] + " is " + parts[1]);
    }

    /** The words of each line of a table, without its comments. */
    static List<List<String>> rows(String table) {
        return table.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.strip().split("\\s+")))
                .toList();
    }

    static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> scriptsIn(Path folder) {
        return list(folder).stream()
                .filter(file -> file.toString().endsWith(SUFFIX))
                .toList();
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
