package dev.laneway.acceptance.operators;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("e2e")
class SetUpTest extends WithProgram {
    @TempDir
    Path directory;

    @Test
    void initWritesAConfigurationThatChats() throws Exception {
        String file = directory.resolve("mine.json5").toString();
        echo();

        assertThat(program.run("--config", file, "init", "--model", "openai/scripted", "--base-url", model.baseUrl()))
                .containsPattern("ok +runtime +llm");
        Program.Launch chat = program.launch("--config", file, "chat");
        chat.type("hello");

        assertThat(chat.awaitExit()).isZero();
        assertThat(chat.output()).contains("re: hello");
    }

    @Test
    void openClawsFileIsRefusedInOneMessageAndServesOnceItIsImported() throws Exception {
        try (FakeTelegram telegram = new FakeTelegram()) {
            Files.writeString(directory.resolve("token"), FakeTelegram.TOKEN + "\n");
            String original = write("openclaw.json", """
                    { agents: { defaults: { model: "lab/scripted" }, entries: { home: { default: true }, work: {} } },
                      models: { providers: { lab: { baseUrl: "%s", api: "openai-completions" } } },
                      channels: {
                        telegram: { tokenFile: "token", apiRoot: "%s",
                          dmPolicy: "allowlist", allowFrom: ["tg:4711"] },
                        matrix: { homeserver: "x" } },
                      skills: { load: {} } }""".formatted(model.baseUrl(), telegram.apiUrl()));

            assertThat(refusal("--config", original, "serve"))
                    .contains(
                            "1: agents.defaults.model is not",
                            "1: agents.entries.home.default is not",
                            "2: models is not",
                            "4: channels.telegram.tokenFile is not",
                            "4: channels.telegram lets people in, but no model is configured",
                            "5: channels.telegram.dmPolicy is not",
                            "6: channels.matrix is not",
                            "7: skills is not",
                            "laneway import openclaw " + original);

            // The rig joins the two streams, and the configuration comes first.
            String[] printed = program.run("import", "openclaw", original).split("Left out:", 2);
            assertThat(printed[1]).contains("6: channels.matrix", "7: skills");
            String imported = write("imported.json5", printed[0].substring(printed[0].indexOf('{')));
            program.run("--config", imported, "doctor");

            echo();
            program.launch("--config", imported, "serve", "--port", "0");
            telegram.direct(815).send("let me in");
            telegram.direct(4711).send("hello");
            eventually(() -> assertThat(telegram.texts(4711)).containsExactly("re: hello"));
            assertThat(telegram.texts(815)).isEmpty();
            assertThat(telegram.refusals()).isEmpty();
        }
    }

    @Test
    void serveDoctorAndReloadListTheSameFaultsOfTheEngineAndOfPlugins() throws Exception {
        String wrong = """
                { runtimes: { llm: { provider: "olama", model: "m",
                    maxSteps: 0,
                    mcpServers: { notes: { url: "ftp://127.0.0.1" } } } },
                  channels: { telegram: { botToken: "s3cret",
                    streaming: "partal",
                    accounts: { desk: { botToken: "${file:absent}" } } } },
                  bindings: [{ agentId: "nobody", match: { channel: "telegram" } }],
                  gateway: { auth: { token: "" },
                    prot: 1 } }""";
        List<String> expected = List.of(
                "1: runtimes.llm.provider",
                "2: runtimes.llm.maxSteps",
                "3: runtimes.llm.mcpServers.notes.url",
                "4: channels.telegram.botToken",
                "5: channels.telegram.streaming",
                "6: channels.telegram.accounts.desk.botToken",
                "7: bindings[0].agentId",
                "8: gateway.auth.token",
                "9: gateway.prot");
        String file = write("laneway.json5", wrong);
        assertThat(faults(refusal("--config", file, "serve"))).isEqualTo(expected);
        assertThat(faults(refusal("--config", file, "doctor"))).isEqualTo(expected);

        write("laneway.json5", "{ gateway: { port: 0 } }");
        Program.Launch gateway = program.launch("--config", file, "serve");
        eventually(() -> assertThat(gateway.output()).contains("is listening"));
        write("laneway.json5", wrong);
        assertThat(faults(refusal("reload"))).isEqualTo(expected);

        write("laneway.json5", "{ channels: { telegram: { allowFrom: ['4711'] } } }");
        assertThat(refusal("reload")).contains("the demo agent would answer them", "Nothing was changed");
        assertThat(program.output()).doesNotContain("s3cret");
    }

    private String write(String name, String content) throws IOException {
        return Files.writeString(directory.resolve(name), content).toString();
    }

    private String refusal(String... arguments) throws IOException, InterruptedException {
        Program.Launch command = program.launch(arguments);
        assertThat(command.awaitExit()).as(command::output).isEqualTo(1);
        return command.output();
    }

    private static List<String> faults(String output) {
        return output.lines()
                .filter(line -> line.matches(".*laneway.json5: \\d+: .*"))
                .map(line -> line.replaceFirst(".*laneway.json5: (\\d+: \\S+).*", "$1"))
                .toList();
    }
}
