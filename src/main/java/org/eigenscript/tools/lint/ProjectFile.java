package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Expr;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.Stmt;
import org.eigenscript.syntax.SyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads the codes that the nearest {@code eigs.json} above a file allows for it. */
final class ProjectFile {
    private static final String NAME = "/eigs.json";

    /** An escaped backslash, or a run of escaped UTF-16 units. */
    private static final Pattern ESCAPES = Pattern.compile("\\\\\\\\|(?:\\\\u\\p{XDigit}{4})++");

    private ProjectFile() {}

    static Set<String> allowedCodes(Host host, String path) {
        String file = host.realPath(path);
        for (int slash = file.lastIndexOf('/'); slash >= 0; slash = file.lastIndexOf('/', slash - 1)) {
            String project = file.substring(0, slash) + NAME;
            if (host.isFile(project)) {
                Expr allowances = member(member(read(host, project), "lint"), "allow");
                return strings(member(allowances, file.substring(slash + 1)));
            }
        }
        return Set.of();
    }

    /** JSON is an expression of the language, apart from its Unicode escapes, and reading it so needs no heap. */
    private static @Nullable Expr read(Host host, String project) {
        try {
            Source source = Source.of(project, Bytes.decode(host.readFile(project)));
            String json = source.text().substring(source.firstOffset());
            String literal =
                    ESCAPES.matcher(json).replaceAll(match -> Matcher.quoteReplacement(unescape(match.group())));
            List<Stmt> parsed = Parser.parse(Source.of(project, "(" + literal + "\n)"));
            return parsed.getFirst() instanceof Stmt.Evaluate root ? root.value() : null;
        } catch (IOException | SyntaxException e) {
            host.console().err("Warning: cannot read '" + project + "' as JSON, so it allows nothing\n");
            return null;
        }
    }

    private static String unescape(String escapes) {
        if (!escapes.startsWith("\\u")) {
            return escapes;
        }
        StringBuilder text = new StringBuilder();
        for (String digits : escapes.substring(2).split("\\\\u", -1)) {
            text.append((char) HexFormat.fromHexDigits(digits));
        }
        return Bytes.fromPlatform(text.toString()).replace("\\", "\\\\").replace("\"", "\\\"");
    }

    private static @Nullable Expr member(@Nullable Expr object, String name) {
        if (object instanceof Expr.DictLiteral dict) {
            for (int i = 0; i < dict.keys().size(); i++) {
                if (dict.keys().get(i) instanceof Expr.Str key && key.value().equals(name)) {
                    return dict.values().get(i);
                }
            }
        }
        return null;
    }

    private static Set<String> strings(@Nullable Expr array) {
        Set<String> strings = new HashSet<>();
        if (array instanceof Expr.ListLiteral list) {
            for (Expr item : list.items()) {
                if (item instanceof Expr.Str string) {
                    strings.add(string.value());
                }
            }
        }
        return strings;
    }
}
