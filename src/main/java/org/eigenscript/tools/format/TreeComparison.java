package org.eigenscript.tools.format;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Objects;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/**
 * Compares syntax trees apart from their places in the text. It reads the nodes' record components, so that a new node
 * or field cannot be left out.
 */
final class TreeComparison {
    private final boolean comparesLines;
    private final ClassValue<RecordComponent[]> components = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    TreeComparison(boolean comparesLines) {
        this.comparesLines = comparesLines;
    }

    boolean same(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Span before && right instanceof Span after) {
            return !comparesLines || before.line() == after.line();
        }
        if (left instanceof List<?> before && right instanceof List<?> after) {
            return sameItems(before, after);
        }
        if (left instanceof Record before && right instanceof Record after) {
            return before.getClass() == after.getClass() && sameComponents(before, after);
        }
        return Objects.equals(left, right);
    }

    private boolean sameItems(List<?> left, List<?> right) {
        boolean same = left.size() == right.size();
        for (int i = 0; same && i < left.size(); i++) {
            same = same(left.get(i), right.get(i));
        }
        return same;
    }

    private boolean sameComponents(Record left, Record right) {
        try {
            for (RecordComponent component : components.get(left.getClass())) {
                if (!same(
                        component.getAccessor().invoke(left),
                        component.getAccessor().invoke(right))) {
                    return false;
                }
            }
            return true;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a node of the syntax tree is not public", e);
        }
    }
}
