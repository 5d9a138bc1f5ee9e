package dev.laneway.gateway.console;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.laneway.core.config.Secrets;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets Logback up in code, which starts faster than reading XML. */
public final class Logging {
    /** They report every step at INFO. */
    private static final List<String> TALKATIVE =
            List.of("org.pf4j", "io.modelcontextprotocol", "org.eclipse.jetty", "io.javalin");

    private static final AtomicReference<Consumer<String>> DESTINATION =
            new AtomicReference<>(Logging::toStandardError);

    private static final Secrets SECRETS = new Secrets();

    /** Who reads the log. */
    public enum Style {
        /** An operator, later: from INFO up, with times. */
        SERVICE,
        /** Somebody who waits for a command's output: warnings and errors alone. */
        COMMAND
    }

    /** Closing it gives the log back to standard error. */
    public interface Diversion extends AutoCloseable {
        @Override
        void close();
    }

    private Logging() {}

    /**
     * Replaces whatever set-up there was.
     *
     * @param verbose adds Laneway's own DEBUG lines, and never a library's, which may hold tokens
     */
    public static void configure(Style style, boolean verbose) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        Lines lines = new Lines(verbose || style == Style.SERVICE);
        lines.setContext(context);
        lines.start();
        var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(lines);
        root.setLevel(style == Style.SERVICE ? Level.INFO : Level.WARN);
        TALKATIVE.forEach(name -> context.getLogger(name).setLevel(Level.WARN));
        // The store says once that the database is away, and its pools would say it for each connection.
        context.getLogger("com.zaxxer.hikari").setLevel(Level.ERROR);
        context.getLogger("dev.laneway").setLevel(verbose ? Level.DEBUG : null);
    }

    /** What no line shows. A process has one log, so it has one set of these. */
    public static Secrets secrets() {
        return SECRETS;
    }

    /** Gives each entry, safe to print and with no final line feed, to a screen. Any thread may call the screen. */
    public static Diversion divertTo(Consumer<String> screen) {
        DESTINATION.set(screen);
        return () -> DESTINATION.set(Logging::toStandardError);
    }

    private static void toStandardError(String line) {
        System.err.println(line);
    }

    private static final class Lines extends UnsynchronizedAppenderBase<ILoggingEvent> {
        private final boolean detailed;

        Lines(boolean detailed) {
            this.detailed = detailed;
        }

        @Override
        protected void append(ILoggingEvent event) {
            String message = Printable.line(SECRETS.mask(String.valueOf(event.getFormattedMessage())));
            DESTINATION.get().accept(detailed ? inDetail(event, message) : inBrief(event, message));
        }

        private static String inBrief(ILoggingEvent event, String message) {
            var cause = event.getThrowableProxy();
            return (event.getLevel().equals(Level.ERROR) ? "error: " : "warning: ")
                    + message
                    + (cause == null
                            ? ""
                            : Printable.line(
                                    SECRETS.mask(" (" + cause.getClassName() + ": " + cause.getMessage() + ")")));
        }

        private static String inDetail(ILoggingEvent event, String message) {
            String source =
                    event.getLoggerName().substring(event.getLoggerName().lastIndexOf('.') + 1);
            String line = "%s %-5s %s: %s"
                    .formatted(event.getInstant().truncatedTo(ChronoUnit.MILLIS), event.getLevel(), source, message);
            if (event.getThrowableProxy() == null) {
                return line;
            }
            // Indented, so that no line of an exception's message can pass for an entry.
            String trace = Printable.lines(SECRETS.mask(ThrowableProxyUtil.asString(event.getThrowableProxy())));
            return line + "\n" + trace.indent(4).stripTrailing();
        }
    }
}
