/** Running code that is not trusted, and code that arrives as the reference's stack bytecode. */
@NullMarked
package org.eigenscript.sandbox;

import org.jspecify.annotations.NullMarked;
