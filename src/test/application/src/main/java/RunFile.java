import java.io.IOException;
import java.nio.file.Path;
import org.eigenscript.api.EigenScript;

/** Runs one script as an application would, with only the artifact's own dependencies. */
final class RunFile {
    private RunFile() {}

    public static void main(String[] arguments) throws IOException {
        try (EigenScript vm = EigenScript.create()) {
            vm.eval(Path.of(arguments[0]));
        }
    }
}
