package ${package};

import static java.nio.file.StandardOpenOption.*;

import dev.laneway.sdk.StateDirectory;
import dev.laneway.sdk.event.*;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.*;
import org.slf4j.LoggerFactory;

/** Adds a line to {@code runs.txt} for each run that ends. */
public final class RunLog implements Listener {
    private final Path file;

    @Inject
    RunLog(@StateDirectory Path directory) {
        file = directory.resolve("runs.txt");
    }

    /** It may block, since the engine never waits for a listener. */
    @Override
    public void onEvent(Event event) throws IOException {
        if (event instanceof Event.RunEnded run) {
            Files.writeString(file, run.time() + " " + run.runId() + " " + run.outcome() + "\n", CREATE, APPEND);
        }
    }

    @Override
    public void onLost(long count) {
        LoggerFactory.getLogger(RunLog.class).warn("{} may lack runs: {} events were lost", file, count);
    }
}
