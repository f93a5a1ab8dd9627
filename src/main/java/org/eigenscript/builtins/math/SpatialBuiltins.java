package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/**
 * An entity is a dict with a position under "px" and "py", in a world whose edges wrap around; null is passed over,
 * and so is an entity whose "active" holds false or a number other than 1.
 */
public final class SpatialBuiltins {
    private SpatialBuiltins() {}

    @Builtin(
            name = "nearest_in_range",
            effect = READS,
            pure = true,
            doc =
                    "`{index, dist, dx, dy}` for the entity nearest to a point and closer than `range`, or null. The last three arguments replace the names of the keys.")
    static long nearest(
            Caller caller,
            @Param(LIST) long entities,
            double x,
            double y,
            double range,
            double worldW,
            double worldH,
            @Param(value = STRING, optional = true) long xKey,
            @Param(value = STRING, optional = true) long yKey,
            @Param(value = STRING, optional = true) long activeKey) {
        World world = new World(caller, "nearest_in_range", entities, worldW, worldH, xKey, yKey, activeKey);
        return world.nearest(x, y, range, -1);
    }

    @Builtin(
            name = "nearest_in_range_all",
            effect = READS,
            pure = true,
            doc =
                    "A list of what `nearest_in_range` gives at the position of each entity, leaving out the entity itself.")
    static long nearestToEach(
            Caller caller,
            @Param(LIST) long entities,
            double range,
            double worldW,
            double worldH,
            @Param(value = STRING, optional = true) long xKey,
            @Param(value = STRING, optional = true) long yKey,
            @Param(value = STRING, optional = true) long activeKey) {
        World world = new World(caller, "nearest_in_range_all", entities, worldW, worldH, xKey, yKey, activeKey);
        long results = Numbers.heldList(caller, world.xs.length);
        for (int i = 0; i < world.xs.length; i++) {
            Lists.addToFresh(caller.heap(), results, world.nearest(world.xs[i], world.ys[i], range, i));
        }
        return caller.heap().retain(results);
    }

    /** The entities' positions, read once. One that is passed over may have none, which is NaN and near nothing. */
    private static final class World {
        private final Heap heap;
        private final String builtin;
        private final double width;
        private final double height;
        private final boolean[] active;
        final double[] xs;
        final double[] ys;

        World(
                Caller caller,
                String builtin,
                long entities,
                double width,
                double height,
                long xKey,
                long yKey,
                long activeKey) {
            this.heap = caller.heap();
            this.builtin = builtin;
            this.width = width;
            this.height = height;
            long x = key(xKey, "px");
            long y = key(yKey, "py");
            long mark = key(activeKey, "active");
            int count = Lists.size(entities);
            xs = new double[count];
            ys = new double[count];
            active = new boolean[count];
            for (int i = 0; i < count; i++) {
                heap.checkStop();
                long entity = Lists.get(entities, i);
                if (entity != Value.NULL && !Value.isDict(entity)) {
                    throw ScriptError.type(
                            builtin + ": entity " + i + " must be a dict (got " + Value.typeName(entity) + ")");
                }
                double state = entity == Value.NULL ? 0 : field(entity, i, mark, false);
                active[i] = state == 1 || Double.isNaN(state);
                xs[i] = field(entity, i, x, active[i]);
                ys[i] = field(entity, i, y, active[i]);
            }
        }

        private long key(long given, String usual) {
            return Value.isString(given) ? given : heap.hold(Strings.intern(heap, usual));
        }

        /** NaN for a field that is missing and not required. */
        private double field(long entity, int index, long key, boolean required) {
            long field = Value.isDict(entity) ? Dicts.get(entity, key) : Value.NULL;
            if (Value.isNumber(field)) {
                return Value.number(field);
            }

            if (field == Value.NULL && !required) {
                return Double.NaN;
            }
            throw ScriptError.type(builtin + ": \"" + Strings.text(key) + "\" of entity " + index
                    + " must be a number (got " + Value.typeName(field) + ")");
        }

        /** @param self the entity to leave out, or -1 */
        long nearest(double x, double y, double range, int self) {
            heap.checkStopAndYield();
            int best = -1;
            double bestSquare = range > 0 ? range * range : 0;
            for (int i = 0; i < xs.length; i++) {
                double dx = wrap(xs[i] - x, width);
                double dy = wrap(ys[i] - y, height);
                double square = dx * dx + dy * dy;
                if (square < bestSquare && active[i] && i != self) {
                    best = i;
                    bestSquare = square;
                }
            }
            if (best < 0) {
                return Value.NULL;
            }
            // The square is finite, so all of these are in range.
            long found = heap.hold(Dicts.create(heap));
            Dicts.putField(heap, found, "index", Value.of(best));
            Dicts.putField(heap, found, "dist", Value.of(Math.sqrt(bestSquare)));
            Dicts.putField(heap, found, "dx", Value.of(wrap(xs[best] - x, width)));
            Dicts.putField(heap, found, "dy", Value.of(wrap(ys[best] - y, height)));
            return heap.retain(found);
        }
    }

    /** The shorter way round, for two points inside a world of this size. */
    public static double wrap(double difference, double size) {
        if (difference > size / 2) {
            return difference - size;
        }
        return difference < -size / 2 ? difference + size : difference;
    }
}
