import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.eigenscript.api.EigenScript;
import org.eigenscript.api.ScriptFunction;

/** Runs the function {@code simulate} of sweep.eigs over a Spark dataset. Its arguments are a number of points and a new folder for the results. */
public final class Sweep {
    /** The script gets it as a dict. */
    record Point(double rate, double start, int years) {}

    private static final StructType RESULT = StructType.fromDDL("rate DOUBLE, mean DOUBLE, verdict STRING");

    /**
     * A VM takes one call at a time, so each of an executor's threads has its own. It serves all the thread's tasks, which
     * therefore share its machine code, and is closed some time after Spark ends the thread.
     */
    private static final ThreadLocal<ScriptFunction> SIMULATE = ThreadLocal.withInitial(Sweep::compile);

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder().appName("sweep").getOrCreate()) {
            run(points(spark, Long.parseLong(arguments[0]))).write().csv(arguments[1]);
        }
    }

    static Dataset<Row> points(SparkSession spark, long count) {
        return spark.range(count).selectExpr("2.5d + 1.5d * id / " + count + " AS rate", "0.2d AS start", "20000 AS years");
    }

    static Dataset<Row> run(Dataset<Row> points) {
        return points.map((MapFunction<Row, Row>) Sweep::simulate, Encoders.row(RESULT));
    }

    private static Row simulate(Row row) {
        Point point = new Point(row.getAs("rate"), row.getAs("start"), row.getAs("years"));
        Map<?, ?> result = (Map<?, ?>) SIMULATE.get().call(point);
        return RowFactory.create(point.rate(), result.get("mean"), result.get("verdict"));
    }

    private static ScriptFunction compile() {
        // Restricted, the script cannot come to depend on a clock or a file, so a task that Spark repeats gives the same rows.
        EigenScript vm = EigenScript.builder().restricted().build();
        try (InputStream source = Sweep.class.getResourceAsStream("/sweep.eigs")) {
            vm.eval(new String(source.readAllBytes(), StandardCharsets.UTF_8), "sweep.eigs");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return vm.function("simulate");
    }
}
