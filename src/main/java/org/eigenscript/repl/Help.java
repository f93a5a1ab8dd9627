package org.eigenscript.repl;

import java.util.List;
import java.util.Map;
import org.eigenscript.heap.values.Value;
import org.eigenscript.repl.Commands.Command;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.catalog.Keywords;
import org.jspecify.annotations.Nullable;

/** The texts of {@code :help}. */
final class Help {
    private static final int FIRST_COLUMN = 20;
    private static final int WIDEST_TEXT = 100;
    private static final String INDENT = "    ";

    private final Names names;
    private final Screen screen;

    Help(Names names, Screen screen) {
        this.names = names;
        this.screen = screen;
    }

    String overview() {
        StringBuilder out = new StringBuilder("Type code to run it. An empty line ends a block.\n\n");
        for (Command command : Command.values()) {
            out.append(row(command.usage(), command.doc));
        }
        out.append(row(":help builtins", "list the builtins")).append(row(":help modules", "list the bundled modules"));
        if (screen.isRich()) {
            out.append('\n')
                    .append(row("Tab", "complete a name, field or path"))
                    .append(row("Up, Down, Ctrl-R", "recall or search earlier entries"))
                    .append(row("Alt-Enter", "run the entry as it stands"))
                    .append(row("Ctrl-C", "stop the running entry, or drop the one being typed"));
        }
        return out.append(row("exit, Ctrl-D", "leave")).toString();
    }

    private String row(String term, String doc) {
        return "  " + screen.paint(TextRole.STRONG, Screen.pad(term, FIRST_COLUMN)) + doc + "\n";
    }

    /** Null when the name means nothing. One name can be both a function and a module. */
    @Nullable
    String about(String name) {
        StringBuilder out = new StringBuilder();
        Names.Usage usage = names.usage(name);
        Keywords.Form form = Keywords.form(name);
        if (usage != null) {
            out.append(describe(usage));
        } else if (form != null) {
            out.append(wrap(form.doc(), "")).append('\n');
            out.append(new Colours(names, screen).paint(form.example()).indent(INDENT.length()));
        }
        Api.Module module = Api.module(name);
        if (module != null) {
            out.append(out.isEmpty() ? "" : "\n").append(describe(module));
        }
        return out.isEmpty() ? aboutOther(name) : out.toString();
    }

    private @Nullable String aboutOther(String name) {
        Command command = Command.of(name.startsWith(":") ? name : ":" + name);
        long value = names.valueOf(name);
        if (value != Value.UNBOUND) {
            StringBuilder out = new StringBuilder(name + " is a variable of type " + Value.typeName(value) + "\n");
            for (Map.Entry<String, Long> field : Names.fields(value).entrySet()) {
                Names.Usage usage = names.usage(name + "." + field.getKey(), field.getValue());
                out.append(usage == null ? "" : describe(usage));
            }
            return out.toString();
        }
        return switch (name) {
            case "builtins" -> wrap(String.join(" ", names.builtins().keySet()), "");
            case "modules" -> wrap(String.join(" ", Api.moduleNames()), "");
            default -> command == null ? null : row(command.usage(), command.doc);
        };
    }

    private String describe(Names.Usage usage) {
        return new Colours(names, screen).paint(usage.call()) + "\n" + wrap(usage.doc(), INDENT);
    }

    private String describe(Api.Module module) {
        StringBuilder out =
                new StringBuilder(describe(new Names.Usage("import " + module.name(), module.doc())) + "\n");
        for (Api.Constant constant : module.constants()) {
            out.append(Screen.clip(
                            "  " + constant.name() + " is " + constant.value().replace('\n', ' '),
                            screen.columns() - 1))
                    .append('\n');
        }
        for (Api.Function function : module.functions()) {
            String start = Screen.pad("  " + function.call() + "  ", 2 * FIRST_COLUMN);
            String doc = Screen.clip(function.doc().replace('\n', ' '), screen.columns() - 1 - Screen.width(start));
            out.append((start + screen.paint(TextRole.FAINT, doc)).stripTrailing())
                    .append('\n');
        }
        return out.toString();
    }

    private String wrap(String text, String indent) {
        if (text.isBlank()) {
            return "";
        }
        int room = Math.min(screen.columns() - 1, WIDEST_TEXT) - indent.length();
        StringBuilder out = new StringBuilder(indent);
        int used = 0;
        for (String word : List.of(text.strip().split("\\s+"))) {
            boolean fits = used + 1 + Screen.width(word) <= room;
            String gap = used == 0 ? "" : fits ? " " : "\n" + indent;
            used = (fits && used > 0 ? used + 1 : 0) + Screen.width(word);
            out.append(gap).append(word);
        }
        return out.append('\n').toString();
    }
}
