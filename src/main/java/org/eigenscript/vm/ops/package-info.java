/** What the operators do to values of any type: arithmetic, equality, subscripts, fields, truth and text. */
@NullMarked
package org.eigenscript.vm.ops;

import org.jspecify.annotations.NullMarked;
