/** A VM and its threads: calls, unwinding, roots and waits, and the interfaces of the parts above. */
@NullMarked
package org.eigenscript.vm.runtime;

import org.jspecify.annotations.NullMarked;
