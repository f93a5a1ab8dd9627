/** CSV as RFC 4180 has it and as spreadsheets save it, for the modules {@code io} and {@code data}. */
@NullMarked
package org.eigenscript.builtins.csv;

import org.jspecify.annotations.NullMarked;
