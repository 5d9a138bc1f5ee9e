package dev.laneway.plugins.llm.mcp;

import static dev.laneway.plugins.llm.mcp.Servers.eventually;
import static dev.laneway.plugins.llm.mcp.Servers.freeze;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.llm.fake.ScriptedTools;
import dev.laneway.plugins.llm.fake.ScriptedTools.HeldCall;
import dev.laneway.sdk.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("e2e")
class FrozenProgramTest {
    @RegisterExtension
    final Servers servers = new Servers();

    @AutoClose
    private final ScriptedTools tools = ScriptedTools.start();

    @BeforeEach
    void addServer() {
        servers.add("box", tools.config());
    }

    @Test
    void oneThatFrozeWhileIdleIsReplacedAndTheCallSucceeds() throws Exception {
        long frozen = pid();
        freeze(frozen);

        ToolResult result = servers.begin("box__echo", "{\"text\":\"back\"}").get(40, SECONDS);

        assertThat(result).isEqualTo(ToolResult.of("back"));
        assertThat(pid()).isNotEqualTo(frozen);
        assertThat(servers.log()).contains("The MCP server \"box\" counts as frozen");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere, the stuck-session check ends such a call")
    void oneThatFreezesBehindALauncherFailsOnlyItsOwnCall() throws Exception {
        List<String> arguments = new ArrayList<>(List.of("-c", "\"$0\" \"$@\"; exit", tools.command()));
        arguments.addAll(tools.arguments());
        servers.set("box.command", "sh").set("box.args", arguments).add("other", tools.config());
        Future<ToolResult> call = servers.begin("box__hold", "{}");
        HeldCall held = tools.next();

        freeze(held.pid());

        assertThat(servers.text("other__echo", "{\"text\":\"fine\"}")).isEqualTo("fine");
        assertThat(call.get(40, SECONDS).text()).contains("stopped by a signal", "may have taken effect");
        held.awaitEnd();
        assertThat(pid()).isNotEqualTo(held.pid());
    }

    @Test
    void oneThatCannotAnswerWhileItWorksIsLeftAlone() throws Exception {
        servers.set("box.silenceTimeoutSeconds", 6);
        Future<ToolResult> slow = servers.begin("box__block", "{}");
        HeldCall held = tools.next();
        Future<ToolResult> waiting = servers.begin("box__pid", "{}");

        // Past every limit that a frozen server meets.
        assertThatThrownBy(() -> slow.get(8, SECONDS)).isInstanceOf(TimeoutException.class);
        held.release("at last");

        assertThat(slow.get()).isEqualTo(ToolResult.of("at last"));
        assertThat(waiting.get()).isEqualTo(ToolResult.of(Long.toString(held.pid())));
    }

    @Test
    void oneThatHangsInACancelledCallIsReplacedForTheCallThatWaits() throws Exception {
        servers.set("box.silenceTimeoutSeconds", 6);
        Future<ToolResult> hung = servers.begin("box__block", "{}");
        HeldCall held = tools.next();
        Future<ToolResult> waiting = servers.begin("box__echo", "{\"text\":\"back\"}");

        hung.cancel(true);

        assertThat(waiting.get(40, SECONDS)).isEqualTo(ToolResult.of("back"));
        held.awaitEnd();
    }

    @Test
    void oneThatIgnoresPingsIsNotFrozen() throws Exception {
        servers.set("box.env.IGNORE_PINGS", "yes");

        assertThat(pid()).isEqualTo(pid());
    }

    @Test
    void oneThatIsSilentAtItsStartHoldsUpNeitherTheTurnNorAnotherServer() throws Exception {
        servers.add(
                "asleep",
                Map.of("command", "sleep", "args", List.of("600"), "startWaitSeconds", 1, "startTimeoutSeconds", 600));

        assertThat(servers.names()).contains("box__echo");
        assertThat(servers.toolbox().outageNote()).get().asString().contains("still starting", ": asleep.");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere, the start's time-out ends such a server")
    void oneThatIsStoppedAtItsStartIsEnded() throws Exception {
        servers.set("box.command", "sh")
                .set("box.args", List.of("-c", "kill -s STOP $$"))
                .set("box.startTimeoutSeconds", 600);

        assertThat(servers.names()).isEmpty();
        eventually().until(() -> servers.log().contains("did not start: its process was stopped by a signal"));
    }

    private long pid() throws InterruptedException {
        return Long.parseLong(servers.text("box__pid", "{}"));
    }
}
