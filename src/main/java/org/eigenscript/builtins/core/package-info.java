/** The builtins on values, lists and dicts, on control and on the runtime itself. */
@NullMarked
package org.eigenscript.builtins.core;

import org.jspecify.annotations.NullMarked;
