/** What the tools that work on a project share: its JSON files, its folders, and other programs. */
@NullMarked
package org.eigenscript.tools.project;

import org.jspecify.annotations.NullMarked;
