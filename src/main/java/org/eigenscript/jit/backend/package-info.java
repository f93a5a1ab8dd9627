/** What a hardware target must provide, and the parts that targets share. */
@NullMarked
package org.eigenscript.jit.backend;

import org.jspecify.annotations.NullMarked;
