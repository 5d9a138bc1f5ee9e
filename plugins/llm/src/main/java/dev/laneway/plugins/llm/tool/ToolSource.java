package dev.laneway.plugins.llm.tool;

import dev.laneway.sdk.check.CheckResult;
import java.util.List;
import java.util.Optional;

/** Where tools come from. All turns share it. */
public interface ToolSource extends AutoCloseable {
    String name();

    /** A turn is about to ask for the tools. Never blocks, so that all sources can get ready side by side. */
    default void prepare() {}

    /** Its tools in a fixed order, or empty if it cannot offer any just now. May wait for it to start. */
    Optional<List<Tool>> tools() throws InterruptedException;

    /** Whether it is a child process of the gateway. */
    default boolean isProgram() {
        return false;
    }

    /** What {@code laneway doctor} says about it. It calls no tool. */
    default List<CheckResult> check() throws InterruptedException {
        return List.of();
    }

    @Override
    default void close() {}
}
