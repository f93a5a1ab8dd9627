/** What ends running code: an error on its way up the stack, an exit, and a request to stop. */
@NullMarked
package org.eigenscript.vm.errors;

import org.jspecify.annotations.NullMarked;
