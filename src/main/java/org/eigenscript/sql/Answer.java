package org.eigenscript.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Query} gave.
 *
 * @param count the number of rows that it changed, or else that it gave
 */
public record Answer(List<String> columns, List<List<@Nullable Object>> rows, long count) {
    static Answer changed(long count) {
        return new Answer(List.of(), List.of(), count);
    }
}
