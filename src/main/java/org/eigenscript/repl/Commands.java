package org.eigenscript.repl;

final class Commands {
    private Commands() {}

    static String codeOf(String entry) {
        return entry;
    }
}
