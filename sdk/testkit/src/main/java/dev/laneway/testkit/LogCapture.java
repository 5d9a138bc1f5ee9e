package dev.laneway.testkit;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Records all that is logged, at every level and with stack traces, until it is closed. A test can then show that no
 * secret was logged. It needs Logback on the test's class path.
 */
public final class LogCapture implements AutoCloseable {
    private final Queue<String> entries = new ConcurrentLinkedQueue<>();
    private final Queue<String> exceptions = new ConcurrentLinkedQueue<>();
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final @Nullable Level earlierLevel = root.getLevel();
    private final AppenderBase<ILoggingEvent> recorder = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            String entry = event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy());
            entries.add(entry);
            if (event.getThrowableProxy() != null) {
                exceptions.add(entry);
            }
        }
    };

    public LogCapture() {
        recorder.start();
        root.addAppender(recorder);
        root.setLevel(Level.TRACE);
    }

    public List<String> entries() {
        return List.copyOf(entries);
    }

    /** The entries that were logged with an exception. */
    public List<String> exceptions() {
        return List.copyOf(exceptions);
    }

    /** All entries, each on a new line. */
    public String text() {
        return String.join("\n", entries);
    }

    @Override
    public void close() {
        root.setLevel(earlierLevel);
        root.detachAppender(recorder);
    }
}
