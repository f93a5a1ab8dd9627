package org.eigenscript.vm.runtime;

/**
 * One row of the root table: a sort of value that Java holds. It is to Java's references what {@link Edge} is to the
 * heap's. {@link RootTable} stores the values, and lists, shares and releases them by these rows alone.
 */
public enum RootKind {
    GLOBALS(Life.VM, ""),
    SYSTEM_FUNCTION(Life.VM, "<runtime>"),
    SANDBOX_METERS(Life.VM, "<sandbox>"),
    JAVA_HANDLE(Life.VM, "<Java handle>"),
    KEPT_CODE(Life.VM, "<code of %>"),
    KEPT_VARIABLES(Life.VM, "<variables of %>"),
    MODULE(Life.RUN, "<module %>"),
    MODULE_FOLDER(Life.RUN, "<modules of %>"),
    RUNNING_THREAD(Life.RUN, "<thread %>"),
    DEBUGGER(Life.RUN, "<debugger>"),
    CONDITION(Life.THREAD, "<condition of a breakpoint>"),
    CALLBACK_LOOP(Life.THREAD, "<runtime>"),
    THROWN(Life.THREAD, "<thrown>"),
    TASK_RESULT(Life.THREAD, "<result of task %>"),
    MAILBOX(Life.THREAD, "<mailbox of task %>");

    /** How long a value is held at most. Any thread may reach one that outlives a thread, so it is shared. */
    public enum Life {
        THREAD,
        /** One run of a script. A route's VM has many. */
        RUN,
        VM
    }

    final Life life;
    private final String words;

    RootKind(Life life, String words) {
        this.life = life;
        this.words = words;
    }

    /** How a path from this root starts. A key that names a file goes without its folders. */
    public String describe(Object key) {
        String name = key.toString();
        return words.replace("%", name.substring(name.lastIndexOf('/') + 1));
    }
}
