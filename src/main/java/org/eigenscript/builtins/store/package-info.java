/** The builtins on the store. */
@NullMarked
package org.eigenscript.builtins.store;

import org.jspecify.annotations.NullMarked;
