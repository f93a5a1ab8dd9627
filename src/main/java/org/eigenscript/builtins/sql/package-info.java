/** The builtins on SQL databases. */
@NullMarked
package org.eigenscript.builtins.sql;

import org.jspecify.annotations.NullMarked;
