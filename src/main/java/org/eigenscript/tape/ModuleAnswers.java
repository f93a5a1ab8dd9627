package org.eigenscript.tape;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the searches for modules have asked of the file system, and were told. An answer is looked up by its question and
 * not by its place on the tape, so a replay may import in another order. It holds from one asking of the question until the
 * next at which it changes, so a file that is loaded many times is kept once for each text that it has had.
 */
final class ModuleAnswers {
    /** The name of a method of the host, and its argument or "". */
    record Question(String method, String argument) {}

    /** @param turn how often the question had been asked before */
    record Answer(Question question, long turn, @Nullable String text) {}

    private final Map<Question, TreeMap<Long, Answer>> changes = new LinkedHashMap<>();
    private final Map<Question, Long> turns = new HashMap<>();

    synchronized void add(Answer answer) {
        changes.computeIfAbsent(answer.question, _ -> new TreeMap<>()).put(answer.turn, answer);
    }

    synchronized boolean knows(Question question) {
        return changes.containsKey(question);
    }

    /** The argument for which a method first gave an answer, or null if it gave that for none. */
    synchronized @Nullable String argumentOf(String method, String text) {
        for (Map.Entry<Question, TreeMap<Long, Answer>> known : changes.entrySet()) {
            if (known.getKey().method.equals(method)
                    && text.equals(known.getValue().firstEntry().getValue().text)) {
                return known.getKey().argument;
            }
        }
        return null;
    }

    /** The argument of the first question to a method that had an answer. */
    synchronized @Nullable String firstArgumentOf(String method) {
        for (Question question : changes.keySet()) {
            if (question.method.equals(method)) {
                return question.argument;
            }
        }
        return null;
    }

    /** Counts an asking, and gives its answer; null stands for "no", and for a question that was never answered. */
    synchronized @Nullable String ask(Question question) {
        long turn = turns.merge(question, 1L, Long::sum) - 1;
        TreeMap<Long, Answer> known = changes.get(question);
        Map.Entry<Long, Answer> latest = known == null ? null : known.floorEntry(turn);
        return latest == null ? null : latest.getValue().text;
    }

    /** Counts an asking that got this answer. Returns what a tape must record of it, or null if it is no news. */
    synchronized @Nullable Answer note(Question question, @Nullable String text) {
        long turn = turns.getOrDefault(question, 0L);
        if (Objects.equals(ask(question), text)) {
            return null;
        }
        Answer answer = new Answer(question, turn, text);
        add(answer);
        return answer;
    }
}
