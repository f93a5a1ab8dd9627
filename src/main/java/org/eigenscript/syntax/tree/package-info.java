/** The syntax tree. */
@NullMarked
package org.eigenscript.syntax.tree;

import org.jspecify.annotations.NullMarked;
