/** Build-time code generation. It is compiled before the other packages and is not part of the jar. */
@NullMarked
package org.eigenscript.processor;

import org.jspecify.annotations.NullMarked;
