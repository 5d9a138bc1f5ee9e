package dev.laneway.plugins.llm.tool;

import dev.laneway.sdk.check.CheckResult;
import java.util.List;
import java.util.Optional;

/** Where tools come from. All turns share it. */
public interface ToolSource extends AutoCloseable {
    String name();

    /** Its tools in a fixed order, or empty if it cannot offer any just now. May wait for it to start. */
    Optional<List<Tool>> tools() throws InterruptedException;

    /** What {@code laneway doctor --online} says about it. It calls no tool. */
    default List<CheckResult> check() throws InterruptedException {
        return List.of();
    }

    @Override
    default void close() {}
}
