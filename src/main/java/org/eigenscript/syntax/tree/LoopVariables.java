package org.eigenscript.syntax.tree;

import java.util.List;

/** What stands between {@code for} and {@code in}. */
public record LoopVariables(Form form, List<Expr.Name> names) {
    public enum Form {
        /** {@code x}: the item. */
        ITEM,
        /** {@code [a, b]}, or three or more names without brackets: the parts of the item. */
        PARTS,
        /** {@code a, b}: a key of a dict and its value, or else the parts of the item. */
        PAIR
    }

    public List<String> ids() {
        String[] ids = new String[names.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = names.get(i).id();
        }
        return List.of(ids);
    }
}
