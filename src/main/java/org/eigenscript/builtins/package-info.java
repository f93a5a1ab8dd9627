/** The builtin functions, one class per topic. {@link org.eigenscript.vm.Builtin} says how to declare one. */
@NullMarked
package org.eigenscript.builtins;

import org.jspecify.annotations.NullMarked;
