/** The profiler: it adds up samples, and shows them as tables and as a flame graph. */
@NullMarked
package org.eigenscript.tools.profile;

import org.jspecify.annotations.NullMarked;
