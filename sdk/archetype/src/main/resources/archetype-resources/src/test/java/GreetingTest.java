package ${package};

import dev.laneway.sdk.command.Command;
import dev.laneway.testkit.*;

/** Inherits a test for each rule of a command. */
class GreetingTest extends CommandContract {
    @Override
    protected Command createCommand() {
        return new Greeting(PluginConfigs.of("plugins.${artifactId}"));
    }
}
