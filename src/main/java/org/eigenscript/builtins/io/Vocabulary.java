package org.eigenscript.builtins.io;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eigenscript.builtins.text.NumberedTokens;
import org.eigenscript.platform.NumberText;

/**
 * Numbers the tokens of a corpus. The language's own tokens come first, then the names that have a number to
 * themselves, then the slots that other names take turns in, then small integers.
 */
final class Vocabulary {
    private final List<String> baseNames = new ArrayList<>();
    private final Map<String, Integer> exactIds = new LinkedHashMap<>();

    /** The name in each slot, with the one that has gone unused longest first. */
    private final LinkedHashMap<String, Integer> slots = new LinkedHashMap<>();

    private final int slotCount;
    private final int integerCount;
    private final int nameId;
    private final int numberId;

    Vocabulary(List<String> exactNames, int slotCount, int integerCount) {
        for (int id = 0; !NumberedTokens.name(id).equals("?"); id++) {
            baseNames.add(NumberedTokens.name(id));
        }
        for (String name : exactNames) {
            exactIds.put(name, firstSlot());
        }
        this.slotCount = slotCount;
        this.integerCount = integerCount;
        nameId = baseId("IDENT");
        numberId = baseId("NUM");
    }

    int baseId(String name) {
        return baseNames.indexOf(name);
    }

    private int firstSlot() {
        return baseNames.size() + exactIds.size();
    }

    private long firstInteger() {
        return (long) firstSlot() + slotCount;
    }

    /** The number of the next token of the corpus. */
    double encode(NumberedTokens.Entry token) {
        if (token.id() == nameId) {
            Integer exact = exactIds.get(token.text());
            return exact != null ? exact : slotCount > 0 ? firstSlot() + slotOf(token.text()) : nameId;
        }
        if (token.id() == numberId) {
            double number = NumberText.parse(token.text());
            if (number < integerCount && number == Math.rint(number)) {
                return (double) firstInteger() + number;
            }
        }
        return token.id();
    }

    private int slotOf(String name) {
        Integer slot = slots.remove(name);
        if (slot == null) {
            slot = slots.size() < slotCount
                    ? slots.size()
                    : slots.pollFirstEntry().getValue();
        }
        slots.put(name, slot);
        return slot;
    }

    /** What a model's tools need to turn numbers back into source, as JSON. */
    String json() {
        return "{\"first_ident_id\": " + baseNames.size()
                + ", \"ext_vocab_size\": " + (firstInteger() + integerCount)
                + ", \"base_vocab\": " + baseNames.size()
                + ", \"slot_count\": " + slotCount
                + ", \"first_slot_id\": " + firstSlot()
                + ", \"int_count\": " + integerCount
                + ", \"first_int_id\": " + firstInteger()
                + ", \"top_n\": " + exactIds.size()
                + ", \"structural_ids\": {\"newline\": " + baseId("NEWLINE")
                + ", \"indent\": " + baseId("INDENT")
                + ", \"dedent\": " + baseId("DEDENT")
                + ", \"eof\": " + baseId("EOF")
                + ", \"ident_fallback\": " + nameId
                + "}, \"base_names\": "
                + quoted(baseNames.stream().map(Vocabulary::placeholder).toList())
                + ", \"names\": " + quoted(exactIds.keySet()) + "}";
    }

    /** Source text that stands for a token, escaped for JSON. */
    private static String placeholder(String name) {
        return switch (name) {
            case "NUM" -> "0 ";
            case "STR" -> "\\\"s\\\" ";
            case "IDENT" -> "x ";
            case "NEWLINE", "INDENT", "DEDENT", "EOF" -> "";
            case "(", "[", "{", "." -> name;
            default -> name.toLowerCase(Locale.ROOT) + " ";
        };
    }

    private static String quoted(Collection<String> texts) {
        return texts.isEmpty() ? "[]" : "[\"" + String.join("\", \"", texts) + "\"]";
    }
}
