package org.eigenscript.builtins.plot;

import java.util.List;
import java.util.Locale;

/** The module's drawing functions, each with the options that it has besides those of all. */
enum Kind {
    LINE("x y by xlog ylog xlim ylim"),
    SCATTER("x y by xlog ylog xlim ylim"),
    TRAJECTORY("x y xlog ylog xlim ylim"),
    HISTOGRAM("x by bins xlog ylog xlim ylim"),
    HEATMAP("rows columns zlabel zlog zlim");

    private static final String OF_ALL = "file format title xlabel ylabel width height scale";

    private final String own;

    Kind(String own) {
        this.own = own;
    }

    List<String> options() {
        return List.of((OF_ALL + " " + own).split(" "));
    }

    /** As errors name it. */
    String function() {
        return "plot." + name().toLowerCase(Locale.ROOT);
    }
}
