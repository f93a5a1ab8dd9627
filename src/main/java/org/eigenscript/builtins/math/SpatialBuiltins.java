package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/**
 * An entity is a dict with a position under "px" and "py", in a world whose edges wrap around; it is passed over when
 * "active" holds a number other than 1.
 */
public final class SpatialBuiltins {
    private SpatialBuiltins() {}

    @Builtin(
            name = "nearest_in_range",
            effect = READS,
            pure = true,
            doc =
                    "`{index, dist, dx, dy}` for the entity nearest to a point and closer than `range`, or null. The last three arguments replace the names of the keys.",
            usage = "nearest_in_range requires [entities, x, y, range, world_w, world_h]")
    static long nearest(
            Caller caller,
            @Param(value = LIST) long entities,
            long x,
            long y,
            long range,
            long worldW,
            long worldH,
            @Param(optional = true) long xKey,
            @Param(optional = true) long yKey,
            @Param(optional = true) long activeKey) {
        World world = new World(caller, entities, worldW, worldH, xKey, yKey, activeKey);
        return world.nearest(Numbers.orZero(x), Numbers.orZero(y), Numbers.orZero(range));
    }

    @Builtin(
            name = "nearest_in_range_all",
            effect = READS,
            pure = true,
            doc =
                    "A list of what `nearest_in_range` gives at the position of each entity. An active entity finds itself.",
            usage = "nearest_in_range_all requires [entities, range, world_w, world_h]")
    static long nearestToEach(
            Caller caller,
            @Param(value = LIST) long entities,
            long range,
            long worldW,
            long worldH,
            @Param(optional = true) long xKey,
            @Param(optional = true) long yKey,
            @Param(optional = true) long activeKey) {
        World world = new World(caller, entities, worldW, worldH, xKey, yKey, activeKey);
        long results = Numbers.heldList(caller, world.xs.length);
        for (int i = 0; i < world.xs.length; i++) {
            Lists.addToFresh(caller.heap(), results, world.nearest(world.xs[i], world.ys[i], Numbers.orZero(range)));
        }
        return caller.heap().retain(results);
    }

    /** The entities' positions, read once. A missing one is NaN, which is near nothing. */
    private static final class World {
        private final Heap heap;
        private final double width;
        private final double height;
        private final boolean[] active;
        final double[] xs;
        final double[] ys;

        World(Caller caller, long entities, long width, long height, long xKey, long yKey, long activeKey) {
            this.heap = caller.heap();
            this.width = Numbers.orZero(width);
            this.height = Numbers.orZero(height);
            int count = Lists.size(entities);
            xs = column(caller, entities, count, xKey, "px");
            ys = column(caller, entities, count, yKey, "py");
            double[] marks = column(caller, entities, count, activeKey, "active");
            active = new boolean[marks.length];
            for (int i = 0; i < marks.length; i++) {
                active[i] = marks[i] == 1 || Double.isNaN(marks[i]);
            }
        }

        private static double[] column(Caller caller, long entities, int count, long givenKey, String usualKey) {
            long key = Value.isString(givenKey) ? givenKey : caller.hold(Strings.intern(caller.heap(), usualKey));
            double[] numbers = new double[count];
            for (int i = 0; i < numbers.length; i++) {
                caller.heap().checkStop();
                long entity = Lists.get(entities, i);
                long field = Value.isDict(entity) ? Dicts.get(entity, key) : Value.NULL;
                numbers[i] = Value.isNumber(field) ? Value.number(field) : Double.NaN;
            }
            return numbers;
        }

        long nearest(double x, double y, double range) {
            heap.checkStopAndYield();
            int best = -1;
            double bestSquare = range * range;
            for (int i = 0; i < xs.length; i++) {
                double dx = wrap(xs[i] - x, width);
                double dy = wrap(ys[i] - y, height);
                double square = dx * dx + dy * dy;
                if (square < bestSquare && active[i]) {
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
