/** The builtins on HTTP and TCP. */
@NullMarked
package org.eigenscript.builtins.net;

import org.jspecify.annotations.NullMarked;
