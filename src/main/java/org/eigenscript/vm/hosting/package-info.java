/** Puts a VM together, and runs it for a command, the REPL, a route or a Java application. */
@NullMarked
package org.eigenscript.vm.hosting;

import org.jspecify.annotations.NullMarked;
