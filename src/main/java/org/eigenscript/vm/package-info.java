/** The virtual machine: frames, the interpreter, operations and modules, and the interfaces of what plugs into it. */
@NullMarked
package org.eigenscript.vm;

import org.jspecify.annotations.NullMarked;
