package org.eigenscript.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement to run.
 *
 * @param parameters each a {@code Long}, {@code Double}, {@code Boolean}, {@code String} or null, as the values of rows are
 * @param wantedRows how many rows of the result to keep
 */
public record Query(String sql, List<@Nullable Object> parameters, int wantedRows) {}
