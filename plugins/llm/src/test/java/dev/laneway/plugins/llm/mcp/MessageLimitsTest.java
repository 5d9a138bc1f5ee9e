package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.llm.tool.Description;
import dev.laneway.plugins.llm.tool.UnusableTool;
import dev.laneway.sdk.process.ChildCommand;
import dev.laneway.sdk.process.ChildProcess;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A line that is passed over could be the answer for which a call waits, so one past a limit must end its program. */
class MessageLimitsTest {
    private static final String NOTICE = "{\"method\":\"notifications/tools/list_changed\",\"params\":%s}";

    @Test
    void aLineHasAtMostAMillionTokens() throws IOException {
        // The notice has seven tokens besides the numbers.
        requireLimit("[" + "0,".repeat(1_000_000 - 8) + "0]", "[" + "0,".repeat(1_000_000 - 7) + "0]");
    }

    @Test
    void aLineIsNestedAtMostAThousandDeep() throws IOException {
        requireLimit("[".repeat(999) + "]".repeat(999), "[".repeat(1000) + "]".repeat(1000));
    }

    @Test
    void aSchemaIsNestedAtMostFiftyDeep() {
        assertThatCode(() -> describe(50)).doesNotThrowAnyException();
        assertThatThrownBy(() -> describe(51)).isInstanceOf(UnusableTool.class);
    }

    /** Of a parameter that has this many schemas below it. */
    private static Description describe(int depth) throws UnusableTool {
        String schema = "{\"properties\":{\"p\":" + "{\"items\":".repeat(depth) + "{}" + "}".repeat(depth) + "}}";
        return Description.of("tool", "", Messages.read(schema), text -> text);
    }

    private static void requireLimit(String within, String past) throws IOException {
        try (ChildProcess child = ChildCommand.of("cat", List.of()).start()) {
            Transport transport = ChildTransport.over("cat", child);
            AtomicInteger heard = new AtomicInteger();
            transport.onToolsChanged(heard::incrementAndGet);

            child.sendLine(NOTICE.formatted(within));
            Servers.eventually().until(() -> heard.get() == 1);
            assertThat(transport.isOpen()).isTrue();

            child.sendLine(NOTICE.formatted(past));
            child.sendLine(NOTICE.formatted("{}"));
            Servers.eventually().until(() -> !transport.isOpen() || heard.get() > 1);
            assertThat(transport.isOpen()).isFalse();
        }
    }
}
