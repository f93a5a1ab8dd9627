/** The builtins that read and write JSON. */
@NullMarked
package org.eigenscript.builtins.json;

import org.jspecify.annotations.NullMarked;
