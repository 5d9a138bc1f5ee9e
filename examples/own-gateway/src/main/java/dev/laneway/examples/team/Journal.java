package dev.laneway.examples.team;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.lane.Lanes;
import dev.laneway.core.message.Excerpts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adds a line to a file for each finished run. In a lane, the work shows on the web page. */
record Journal(Lanes lanes, Path file) implements Consumer<EngineEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

    @Override
    public void accept(EngineEvent event) {
        if (event instanceof EngineEvent.RunEnded ended) {
            String line = ended.outcome().id() + " " + Excerpts.oneLine(ended.session(), 200) + "\n";
            var unused = lanes.submit("journal", () -> Files.writeString(file, line, CREATE, APPEND))
                    .exceptionally(failure -> {
                        LOG.warn("The journal is missing a line: {}", failure.toString());
                        return file;
                    });
        }
    }
}
