package org.eigenscript.platform;

/** The size of this process's addresses. */
public final class AddressSpace {
    /** Whether they have 32 bits. */
    public static final boolean IS_SMALL = "32".equals(System.getProperty("sun.arch.data.model"));

    private AddressSpace() {}
}
