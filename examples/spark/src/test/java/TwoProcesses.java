import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * The master {@code two-processes}, for checking the example on one machine: the driver starts two executors on loopback.
 * Spark's own {@code local-cluster} needs an installed Spark, and starts a master and workers with their web pages.
 */
public final class TwoProcesses implements ExternalClusterManager {
    private static final int EXECUTORS = 2;

    @Override
    public boolean canCreate(String master) {
        return master.equals("two-processes");
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext spark, String master) {
        return new TaskSchedulerImpl(spark);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext spark, String master, TaskScheduler scheduler) {
        return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, spark.env().rpcEnv()) {
            @Override
            public void start() {
                super.start();
                for (int id = 0; id < EXECUTORS; id++) {
                    startExecutor(spark, id, applicationId());
                }
            }

            @Override
            public boolean sufficientResourcesRegistered() {
                return totalRegisteredExecutors().get() == EXECUTORS;
            }
        };
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
        ((TaskSchedulerImpl) scheduler).initialize(backend);
    }

    private static void startExecutor(SparkContext spark, int id, String application) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.add("org.apache.spark.executor.CoarseGrainedExecutorBackend");
        command.addAll(List.of("--driver-url", "spark://CoarseGrainedScheduler@" + spark.env().rpcEnv().address().hostPort()));
        command.addAll(List.of("--executor-id", String.valueOf(id), "--app-id", application, "--cores", "1"));
        command.addAll(List.of("--hostname", "127.0.0.1", "--bind-address", "127.0.0.1"));
        try {
            Process executor = new ProcessBuilder(command).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(executor::destroy));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
