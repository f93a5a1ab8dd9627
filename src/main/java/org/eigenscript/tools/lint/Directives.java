package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Token;

/** The {@code # lint:} comments of a file. */
final class Directives {
    private static final Pattern DIRECTIVE =
            Pattern.compile("#[ \\t]*lint:[ \\t]*(allow|allow-file|loaded-by)[ \\t]+(\\S[^\\r\\n]*)");
    private static final String EVERY_CODE = "all";

    private final Set<String> allowedInFile = new HashSet<>();
    private final Map<Integer, Set<String>> allowedOnLine = new HashMap<>();
    private final List<String> composers = new ArrayList<>();

    Directives(Subject subject) {
        // Searching only between tokens keeps the text of a string from passing for a comment.
        Matcher matcher = DIRECTIVE.matcher(subject.source.text());
        if (!matcher.find()) {
            return;
        }
        int position = 0;
        for (Token token : Lexer.tokenize(subject.source)) {
            if (token.start() > position) {
                matcher.region(position, token.start());
                while (matcher.find()) {
                    add(matcher.group(1), matcher.group(2), subject.lineAt(matcher.start()));
                }
            }
            position = token.end();
        }
    }

    private void add(String directive, String rest, int line) {
        List<String> words = List.of(rest.split("[\\s,]+", -1));
        switch (directive) {
            case "loaded-by" -> composers.add(rest.split("\\s", 2)[0]);
            case "allow-file" -> allowedInFile.addAll(words);
            default -> {
                allowedOnLine.computeIfAbsent(line, _ -> new HashSet<>()).addAll(words);
                allowedOnLine.computeIfAbsent(line + 1, _ -> new HashSet<>()).addAll(words);
            }
        }
    }

    /** The paths of the files whose names this one may use. */
    List<String> composers() {
        return composers;
    }

    boolean allows(Finding finding) {
        return lists(allowedInFile, finding) || lists(allowedOnLine.getOrDefault(finding.line(), Set.of()), finding);
    }

    static boolean lists(Set<String> codes, Finding finding) {
        return codes.contains(EVERY_CODE) || codes.contains(finding.code().id());
    }
}
