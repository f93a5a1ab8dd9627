package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a test script's comments say about its run.
 *
 * <pre>
 * # expect: text         the next line of stdout; stdout has no other lines
 * # expect error: text   the first line of stderr contains the text, and the exit code is 1
 * # expect stderr: text  stderr contains the text, after that of the previous such comment
 * # expect exit: N       the exit code, otherwise 0
 * # env: NAME=value      a variable for the run
 * # args: one two        arguments, split at spaces
 * </pre>
 *
 * Without {@code expect error} or {@code expect stderr}, stderr must be empty.
 */
public final class Expectations {
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?:^|\\s)# ?(expect(?: \\w+)?|env|args): ?(.*)", Pattern.DOTALL);

    private final StringBuilder stdout = new StringBuilder();
    private final List<String> stderr = new ArrayList<>();
    private final Map<String, String> env = new HashMap<>();
    private final List<String> arguments = new ArrayList<>();
    private String error;
    private Integer exitCode;

    /** Fails for a script that expects nothing, and for a directive that is unknown or could never fail. */
    public Expectations(String source) {
        for (String line :
                source.replaceFirst("^\u00ef\u00bb\u00bf", "").lines().toList()) {
            Matcher directive = DIRECTIVE.matcher(line);
            if (directive.find()) {
                add(directive.group(1), directive.group(2));
            }
        }
        assertFalse(
                stdout.isEmpty() && stderr.isEmpty() && error == null && exitCode == null,
                "the script has no '# expect' comment");
    }

    private void add(String directive, String text) {
        assertFalse(text.isBlank() && !directive.equals("expect"), "'# " + directive + ":' needs a text");
        switch (directive) {
            case "expect" -> stdout.append(text).append('\n');
            case "expect stderr" -> stderr.add(text);
            case "expect error" -> {
                assertTrue(error == null, "a script can end with only one error");
                error = text;
            }
            case "expect exit" -> exitCode = Integer.valueOf(text.strip());
            case "env" -> {
                String[] binding = text.split("=", 2);
                assertEquals(2, binding.length, "'# env:' needs NAME=value");
                env.put(binding[0], binding[1]);
            }
            case "args" -> arguments.addAll(List.of(text.strip().split(" +")));
            default -> fail("unknown directive '# " + directive + ":'");
        }
    }

    /** The given variables, overridden by the script's own. */
    public Map<String, String> environment(Map<String, String> base) {
        Map<String, String> merged = new HashMap<>(base);
        merged.putAll(env);
        return merged;
    }

    public List<String> arguments() {
        return arguments;
    }

    public void check(Scripts.Result result) {
        String context = "stderr was:\n" + result.stderr();
        assertEquals(stdout.toString(), result.stdout(), "stdout differs; " + context);
        int impliedExitCode = error == null ? 0 : 1;
        assertEquals(exitCode == null ? impliedExitCode : exitCode, result.exitCode(), "exit code differs; " + context);
        if (error != null) {
            String firstLine = result.stderr().lines().findFirst().orElse("");
            assertTrue(firstLine.contains(error), "expected the error '" + error + "'; " + context);
        } else if (stderr.isEmpty()) {
            assertEquals("", result.stderr(), "unexpected stderr");
        }
        int from = 0;
        for (String text : stderr) {
            int at = result.stderr().indexOf(text, from);
            assertTrue(at >= 0, "expected '" + text + "' next; " + context);
            from = at + text.length();
        }
    }
}
