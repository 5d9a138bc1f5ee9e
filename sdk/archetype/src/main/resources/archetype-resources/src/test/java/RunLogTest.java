package ${package};

import dev.laneway.sdk.event.Listener;
import dev.laneway.testkit.ListenerContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Inherits a test for each rule of a listener. */
class RunLogTest extends ListenerContract {
    @TempDir
    Path directory;

    @Override
    protected Listener createListener() {
        return new RunLog(directory);
    }
}
