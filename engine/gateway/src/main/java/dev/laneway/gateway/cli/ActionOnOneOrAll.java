package dev.laneway.gateway.cli;

import java.util.Map;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A change to one item that its group's {@code list} shows, or to all that it can be made to. */
abstract class ActionOnOneOrAll extends Action {
    @ArgGroup(multiplicity = "1")
    Which which = new Which();

    ActionOnOneOrAll(String method, String verdict) {
        super(method, verdict);
    }

    @Override
    final Map<String, ?> parameters() {
        return which.all ? Map.of("all", true) : Map.of("id", which.id);
    }

    static final class Which {
        @Parameters(
                paramLabel = "ID",
                converter = ListedId.class,
                description = "As ${PARENT-COMMAND-NAME} list shows it.")
        long id;

        @Option(names = "--all", description = "Do so for all of them.")
        boolean all;
    }
}
