package org.eigenscript.repl;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.heap.Cells;
import org.eigenscript.platform.Host;
import org.eigenscript.repl.Commands.Command;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.catalog.Keywords;

/** What Tab can put in place of the word before the cursor. All text is byte strings. */
final class Completions {
    private static final String SUFFIX = ".eigs";

    /** The part of the entry that a choice replaces. */
    final String word;

    private final Names names;
    private final Host host;

    /** What to insert, and what the list shows for it. */
    private final Map<String, String> choices = new TreeMap<>();

    /** The entry is cut off at the cursor. */
    Completions(Names names, Host host, String entry) {
        this.names = names;
        this.host = host;
        String trimmed = entry.stripLeading();
        Command command = Command.of(entry);
        String string = new Typed(Commands.codeOf(entry)).openString();
        if (trimmed.matches(":\\w*")) {
            word = trimmed;
            for (Command known : Command.values()) {
                offer(known.word, known.usage());
            }
        } else if (string != null || command == Command.LOAD) {
            String path = string != null ? string : trimmed.replaceFirst("\\S+\\s+\"?", "");
            word = path.substring(path.lastIndexOf('/') + 1);
            String folder = path.substring(0, path.length() - word.length());
            addFiles(string == null ? expandHome(host, folder) : folder);
        } else {
            String path = pathBefore(entry);
            word = path.substring(path.lastIndexOf('.') + 1);
            String before = Indentation.lastLine(entry.substring(0, entry.length() - path.length()));
            if (before.strip().equals("import")) {
                addModules();
            } else if (path.length() > word.length()) {
                addFields(path.substring(0, path.length() - word.length() - 1), command == Command.HELP);
            } else {
                addGlobals(command == Command.BYTECODE);
                if (command == Command.HELP) {
                    Api.moduleNames().forEach(module -> offer(module, module));
                }
            }
        }
    }

    Map<String, String> choices() {
        return choices;
    }

    static String expandHome(Host host, String path) {
        String home = host.env("HOME");
        return home != null && path.startsWith("~/") ? home + path.substring(1) : path;
    }

    private static String pathBefore(String entry) {
        int start = entry.length();
        while (start > 0 && isPathCharacter(entry.charAt(start - 1))) {
            start--;
        }
        return entry.substring(start);
    }

    private static boolean isPathCharacter(char c) {
        return c == '.' || c == '_' || (c < 0x80 && Character.isLetterOrDigit(c));
    }

    private void offer(String text, String shown) {
        if (text.startsWith(word)) {
            choices.putIfAbsent(text, shown);
        }
    }

    private void offerValue(String name, long value) {
        Names.Usage usage = name.startsWith(word) ? names.usage(name, value) : null;
        offer(name, usage == null ? name : usage.call());
    }

    private void addGlobals(boolean variablesOnly) {
        names.variables().forEach((name, cell) -> offerValue(name, Cells.value(cell)));
        if (!variablesOnly) {
            names.builtins().forEach((name, builtin) -> offer(name, builtin.call()));
            Keywords.all().forEach(keyword -> offer(keyword, keyword));
        }
    }

    private void addFields(String owner, boolean includesUnimported) {
        Names.fields(names.valueOf(owner)).forEach(this::offerValue);
        Api.Module module = includesUnimported ? Api.module(owner) : null;
        if (module != null) {
            module.functions().forEach(function -> offer(function.name(), function.call()));
        }
    }

    private void addModules() {
        Api.moduleNames().forEach(module -> offer(module, module));
        for (String file : list(".")) {
            String module = file.endsWith(SUFFIX) ? file.substring(0, file.length() - SUFFIX.length()) : "";
            if (Names.IDENTIFIER.matcher(module).matches()) {
                offer(module, module);
            }
        }
    }

    private void addFiles(String folder) {
        for (String file : list(folder.isEmpty() ? "." : folder)) {
            boolean isPrintable = file.chars().noneMatch(c -> c < ' ');
            if (isPrintable && file.startsWith(word) && (!word.isEmpty() || !file.startsWith("."))) {
                String text = host.isDirectory(folder + file) ? file + "/" : file;
                offer(text, text);
            }
        }
    }

    private List<String> list(String folder) {
        try {
            return host.list(folder);
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
