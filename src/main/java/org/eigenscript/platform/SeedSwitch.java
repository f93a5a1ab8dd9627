package org.eigenscript.platform;

import org.jspecify.annotations.Nullable;

/** The switch that seeds a program's random numbers from outside. */
public final class SeedSwitch {
    private static final String NAME = "EIGS_SEED_RANDOM";

    private SeedSwitch() {}

    /** Null if it is unset or empty. Throws {@link IllegalArgumentException}, with a message for the user, for no integer. */
    public static @Nullable Long read(Host host) {
        String text = host.env(NAME);
        try {
            return text == null || text.isEmpty() ? null : Long.valueOf(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(NAME + " must be an integer of at most 64 bits (got '" + text + "')", e);
        }
    }
}
