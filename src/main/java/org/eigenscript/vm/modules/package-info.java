/** Finds, scans, compiles and runs the script, its modules and the texts of {@code eval}. */
@NullMarked
package org.eigenscript.vm.modules;

import org.jspecify.annotations.NullMarked;
