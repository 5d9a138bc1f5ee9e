package dev.laneway.gateway.console;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/** Keeps one thread out of the log for a while, when its work would only repeat what the log has already. */
public final class Quiet {
    private Quiet() {}

    public static <T> T get(Supplier<T> work) {
        Thread quiet = Thread.currentThread();
        TurboFilter filter = new TurboFilter() {
            @Override
            public FilterReply decide(
                    Marker marker, Logger logger, Level level, String format, Object[] arguments, Throwable cause) {
                return Thread.currentThread().equals(quiet) ? FilterReply.DENY : FilterReply.NEUTRAL;
            }
        };
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.addTurboFilter(filter);
        try {
            return work.get();
        } finally {
            context.getTurboFilterList().remove(filter);
        }
    }
}
