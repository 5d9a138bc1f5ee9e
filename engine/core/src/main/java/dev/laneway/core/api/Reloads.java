package dev.laneway.core.api;

import com.typesafe.config.Config;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Map;

/** Changes the configuration of a running engine. Reloads happen one at a time. */
public interface Reloads {
    /** As {@link #apply(Config)}, with what the builder's file or source holds now. */
    Report apply();

    /**
     * Puts a configuration in force. Only the agents and accounts whose settings differ are restarted, and live runs end as
     * they began. It returns once the accounts have been started, or after 20 seconds of waiting for them.
     *
     * @param written as an operator would write it, with no defaults filled in
     * @throws SetupException if it is wrong, or the engine is not running; nothing has changed then
     */
    Report apply(Config written);

    /**
     * How the builder's file or source differs from what is in force.
     *
     * @throws SetupException if it cannot be read
     */
    Difference difference();

    /** Lets the program around the engine take part in each reload, for keys of its own. */
    void follow(Follower follower);

    /** The program's part in a reload. */
    interface Follower {
        /**
         * Checks a new configuration, and changes nothing.
         *
         * @param config with its defaults
         * @return what puts it in force, which must not fail
         * @throws SetupException to refuse the whole reload
         */
        Runnable prepare(Config config);

        /** The paths of the keys, or whole sections, that it reads only at the start. */
        List<String> keysOfTheStart();

        /** What a refused reload is to throw, such as the same refusal with the configuration's other faults. */
        default SetupException explain(SetupException refusal) {
            return refusal;
        }
    }

    /**
     * The paths of the keys whose values differ.
     *
     * @param reloadable those that a reload applies
     * @param needRestart those that only a start reads
     */
    record Difference(List<String> reloadable, List<String> needRestart) {}

    /** What became of an agent or an account. */
    enum Change {
        STARTED,
        RESTARTED,
        REMOVED
    }

    /**
     * What a reload did.
     *
     * @param keys as they differed before it
     * @param cancelled how many messages were cancelled because their senders are no longer let in
     */
    record Report(Difference keys, Map<String, Change> agents, Map<String, Change> accounts, int cancelled) {}
}
