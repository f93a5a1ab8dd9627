/** The script heap: values, layouts, the allocator, the edge table and the cycle collector. */
@NullMarked
package org.eigenscript.heap;

import org.jspecify.annotations.NullMarked;
