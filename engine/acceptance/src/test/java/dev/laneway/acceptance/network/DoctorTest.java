package dev.laneway.acceptance.network;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.PluginJar;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("e2e")
class DoctorTest extends WithProgram {
    @Test
    void besideAGatewayItTakesNoUpdateAndBuildsNoPluginThatHasNoCheck() throws Exception {
        try (FakeTelegram telegram = new FakeTelegram()) {
            PluginJar.install(program, "counted", CountedRuntime.class);
            program.set("runtimes.counted.text", "")
                    .set("channels.telegram.botToken", FakeTelegram.TOKEN)
                    .set("channels.telegram.apiUrl", telegram.apiUrl())
                    .set("channels.telegram.allowFrom", List.of("4711"));
            echo();
            program.serve();
            eventually(() -> assertThat(telegram.hasOpenPoll()).isTrue());

            program.run("doctor");
            assertThat(telegram.calls("getWebhookInfo")).isEmpty();
            assertThat(program.run("doctor", "--online"))
                    .containsPattern("ok +llm +model .*scripted")
                    .containsPattern("ok +telegram +bot @" + FakeTelegram.BOT_NAME)
                    .containsPattern("-- +counted +The runtime counted is unchecked");

            telegram.direct(4711).send("hello");
            eventually(() -> assertThat(telegram.texts(4711)).containsExactly("re: hello"));
            assertThat(telegram.conflicts()).isZero();
            assertThat(program.home().resolve("data/counted").toFile().list()).hasSize(1);
        }
    }

    @Test
    void eachFaultHasItsOwnLineAndAPluginsTextStaysText() throws Exception {
        PluginJar.install(program, "first", CheckedRuntime.class);
        PluginJar.install(program, "second", CheckedRuntime.class);
        program.set("runtimes.first.text", "broken").set("runtimes.second.text", "down\u001b[2J\nok  forged");
        echo();

        assertThat(failureOf("doctor", "--online"))
                .containsPattern("FAIL +first +The runtime first could not be checked: .*no licence")
                .contains("FAIL  second    service: down\\u001b[2J\\nok  forged. Try harder.");
    }

    @Test
    void anMcpServerThatDiesAtItsStartFailsItWithoutGoingOnline() throws Exception {
        echo();
        program.set("runtimes.llm.mcpServers.notes.command", "sh")
                .set("runtimes.llm.mcpServers.notes.args", List.of("-c", "echo no such folder >&2; exit 3"));

        assertThat(failureOf("doctor"))
                .containsPattern("FAIL +llm +MCP server notes: .*no such folder")
                .doesNotContainPattern("llm +model");
    }

    @Test
    void aBadVariableStopsWhatConnectsAndNothingElse() throws Exception {
        program.export("HTTPS_PROXY", "http://me:hunter2");

        assertThat(failureOf("serve"))
                .contains("HTTPS_PROXY is not a proxy's address")
                .doesNotContain("Exception");
        assertThat(failureOf("chat")).contains("HTTPS_PROXY is not a proxy's address");
        assertThat(failureOf("doctor"))
                .containsPattern("FAIL +network +HTTPS_PROXY")
                .containsPattern("ok +config");
        program.run("status");
        assertThat(program.output()).doesNotContain("hunter2");
    }

    private String failureOf(String... arguments) throws IOException, InterruptedException {
        Program.Launch command = program.launch(arguments);
        assertThat(command.awaitExit()).as(command::output).isEqualTo(1);
        return command.output();
    }
}
