package ${package};

import dev.laneway.sdk.filter.*;
import dev.laneway.testkit.*;
import java.util.List;

/** Inherits a test for each rule of a filter. */
class BlockedWordsTest extends FilterContract {
    @Override
    protected Filter createFilter() {
        return new BlockedWords(PluginConfigs.of("plugins.\"${artifactId}\""));
    }

    @Override
    protected List<FilteredMessage> specialMessages() {
        return List.of(new FilteredMessage(Callers.user("me"), "This is confidential.", List.of()));
    }
}
