package org.eigenscript.builtins.csv;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The signs by which the name of a column differs from the text under it. */
final class HeaderWords {
    /** So many signs make a record look like a header. */
    static final int ENOUGH = 2;

    private static final Set<String> USUAL =
            Set.of(("id name firstname lastname fullname surname username user email phone "
                            + "address street city town state region country zip postcode location company department team role "
                            + "customer product item category type status code key value label title description comment comments "
                            + "note notes url date time year month age gender amount price quantity total")
                    .split(" "));

    private enum Spelling {
        /** With a digit, or like an address. */
        CODE,
        CAPITAL,
        SMALL,
        OTHER
    }

    private HeaderWords() {}

    /** How many cells are usual names of columns. */
    static int countUsual(List<String> cells) {
        int count = 0;
        for (String cell : cells) {
            String word = cell.toLowerCase(Locale.ROOT)
                    .replace(" ", "")
                    .replace("_", "")
                    .replace("-", "");
            count += USUAL.contains(word) ? 1 : 0;
        }
        return count;
    }

    /** How many signs it is that a cell is spelt unlike those under it, which must be several and all alike. */
    static int contrast(String cell, List<String> below) {
        Spelling own = spelling(cell);
        Spelling theirs = own;
        int count = 0;
        for (String other : below) {
            if (!NumberCell.isMissing(other)) {
                if (count++ > 0 && spelling(other) != theirs) {
                    return 0;
                }
                theirs = spelling(other);
            }
        }
        if (count < 2 || own == theirs || own == Spelling.CODE || own == Spelling.OTHER || theirs == Spelling.OTHER) {
            return 0;
        }
        return theirs == Spelling.CODE ? ENOUGH : 1;
    }

    private static Spelling spelling(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if ("0123456789@".indexOf(cell.charAt(i)) >= 0 || cell.startsWith("://", i)) {
                return Spelling.CODE;
            }
        }
        char first = cell.isEmpty() ? ' ' : cell.charAt(0);
        return first >= 'A' && first <= 'Z'
                ? Spelling.CAPITAL
                : first >= 'a' && first <= 'z' ? Spelling.SMALL : Spelling.OTHER;
    }
}
