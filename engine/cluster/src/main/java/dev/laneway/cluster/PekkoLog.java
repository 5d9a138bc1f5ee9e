package dev.laneway.cluster;

import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.event.Logging;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pekko warns of much that is routine here, so its lines are for debugging. None holds the bytes of a call. */
final class PekkoLog extends AbstractActor {
    private static final Logger LOG = LoggerFactory.getLogger(PekkoLog.class);

    static String level() {
        return LOG.isDebugEnabled() ? "INFO" : "OFF";
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(
                        Logging.InitializeLogger.class,
                        start -> getSender().tell(Logging.loggerInitialized(), getSelf()))
                .match(
                        Logging.Error.class,
                        error -> LOG.debug("{}: {}", error.message(), String.valueOf(error.cause())))
                .match(Logging.LogEvent.class, event -> LOG.debug("{}", event.message()))
                .build();
    }
}
