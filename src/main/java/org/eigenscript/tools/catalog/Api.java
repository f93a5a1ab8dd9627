package org.eigenscript.tools.catalog;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/**
 * What the library offers: the builtins, from their declarations, and the bundled modules, from their comments. Names
 * that start with an underscore are internal and left out. Each call reads afresh, and all text is byte strings.
 */
public final class Api {
    /** {@code arguments} is as a script writes them, with a question mark after each optional one. */
    public record Builtin(String name, String topic, String arguments, String doc) {
        public String call() {
            return name + " of " + arguments;
        }

        /** Each way of writing the arguments. */
        public List<String> forms() {
            return List.of(arguments.split(" or ", -1));
        }
    }

    /** Each parameter is as the source has it, with its default. */
    public record Function(String name, List<String> parameters, String doc) {
        public String call() {
            return name + " of " + (parameters.size() == 1 ? parameters.getFirst() : parameters.toString());
        }
    }

    /** {@code value} is source text. */
    public record Constant(String name, String value) {}

    public record Module(String name, String doc, List<Constant> constants, List<Function> functions) {}

    private static final String BUILTINS = "/org/eigenscript/builtins/builtins.tsv";
    private static final String LIBRARY = "lib/";
    private static final String SUFFIX = ".eigs";

    private Api() {}

    /** In the order of their declarations, topic by topic. */
    public static List<Builtin> builtins() {
        List<Builtin> builtins = new ArrayList<>();
        for (String line : Objects.requireNonNull(resource(BUILTINS)).split("\n", -1)) {
            if (!line.isEmpty() && isPublic(line)) {
                String[] cells = line.split("\t", -1);
                builtins.add(new Builtin(cells[0], cells[1], cells[2], cells[3]));
            }
        }
        return builtins;
    }

    /** In alphabetical order. */
    public static List<String> moduleNames() {
        return ModuleFinder.bundledModules();
    }

    public static List<Module> modules() {
        return moduleNames().stream()
                .map(name -> Objects.requireNonNull(module(name)))
                .toList();
    }

    /** Null when no bundled module has the name. */
    public static @Nullable Module module(String name) {
        String text = name.matches("[A-Za-z]\\w*") ? resource("/" + LIBRARY + name + SUFFIX) : null;
        return text == null ? null : ModuleComments.read(name, text);
    }

    /** What the comments of any source say, read as a bundled module's are. */
    public static Module read(Source source) {
        return ModuleComments.read(source.name(), source.text());
    }

    private static boolean isPublic(String name) {
        return !name.startsWith("_");
    }

    private static @Nullable String resource(String name) {
        try (InputStream in = Api.class.getResourceAsStream(name)) {
            return in == null ? null : Bytes.decode(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
