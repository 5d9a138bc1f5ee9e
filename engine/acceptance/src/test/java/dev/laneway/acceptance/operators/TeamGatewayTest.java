package dev.laneway.acceptance.operators;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.telegram.fake.BotMessage;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** A day of {@code examples/team-gateway}, whose file is changed only to lead to the fakes. */
@Tag("e2e")
class TeamGatewayTest extends WithProgram {
    private static final Path EXAMPLE = Path.of(System.getProperty("laneway.checkout"), "examples/team-gateway");
    private static final long LEAD = 4711;
    private static final long COLLEAGUE = 815;
    private static final long GROUP = -1001234567890L;
    private static final String CUSTOMER = "700000000000000042";
    private static final String MODEL_KEY = "the-key-of-the-scripted-model";

    @TempDir
    Path handbook;

    private FakeTelegram telegram;
    private FakeDiscord discord;

    @BeforeEach
    void deploy() throws IOException {
        telegram = new FakeTelegram();
        discord = new FakeDiscord();
        Path prompts = Files.createDirectory(program.home().resolve("prompts"));
        for (String agent : List.of("main", "editor", "support")) {
            Files.copy(EXAMPLE.resolve("prompts/" + agent + ".md"), prompts.resolve(agent + ".md"));
        }
        Path secrets = Files.createDirectory(program.home().resolve("secrets"));
        Files.writeString(secrets.resolve("model-key"), MODEL_KEY + "\n");
        Files.writeString(secrets.resolve("telegram-token"), FakeTelegram.TOKEN + "\n");
        Files.writeString(secrets.resolve("discord-token"), FakeDiscord.TOKEN + "\n");
        Files.writeString(handbook.resolve("hours.md"), "We open at nine.");

        shipped().entrySet().forEach(setting -> program.set(setting.getKey(), setting.getValue()));
        // A section with no keys is no entry of a Config.
        program.set("channels.telegram.groups", shipped().getValue("channels.telegram.groups"))
                .set("channels.telegram.apiUrl", telegram.apiUrl())
                .set("channels.discord.apiUrl", discord.apiUrl())
                .set("channels.discord.gatewayUrl", discord.gatewayUrl())
                .export("MODEL", "scripted")
                .export("LEAD", Long.toString(LEAD))
                .export("HANDBOOK", handbook.toString())
                .export("PATH", toolServers() + File.pathSeparator + System.getenv("PATH"));
        // On a loaded machine a server can take longer to start than turns wait by default.
        List.of("main", "editor")
                .forEach(agent ->
                        program.set("agents.entries." + agent + ".settings.mcpServers.handbook.startWaitSeconds", 60));
    }

    @AfterEach
    void checkManners() throws IOException {
        discord.close();
        telegram.close();
        assertThat(telegram.refusals()).isEmpty();
        assertThat(discord.refusals()).isEmpty();
        assertThat(program.output()).doesNotContain(MODEL_KEY, FakeTelegram.SECRET, FakeDiscord.TOKEN);
    }

    @Test
    void aDayOfTheTeam() throws Exception {
        assertThat(program.run("doctor")).containsPattern("ok +llm@editor +MCP server handbook");
        program.serve();

        aColleaguePairsAndAsksAboutTheHandbook();
        theLeadApprovesAChangeAcrossARestart();
        aCustomerUsesUpTheBudgetAndAReloadRaisesIt();

        assertThat(program.run("usage", "--by", "agent")).contains("main", "editor", "support");
    }

    private void aColleaguePairsAndAsksAboutTheHandbook() throws Exception {
        telegram.direct(LEAD).send("/status");
        telegram.direct(COLLEAGUE).send("hello");
        eventually(() -> assertThat(telegram.texts(COLLEAGUE)).hasSize(1));
        String code = telegram.texts(COLLEAGUE).getFirst().replaceFirst("(?s).*pair approve (\\w+).*", "$1");
        program.run("pair", "approve", code);

        telegram.direct(COLLEAGUE).send("When do we open?");
        Exchange asked = model.next();
        assertIsOf("main", asked.request());
        assertThat(asked.request().tools())
                .containsKey("handbook__read_text_file")
                .doesNotContainKey("handbook__write_file");
        asked.callTool("handbook__read_text_file", json(Map.of("path", page())));
        Exchange read = model.next();
        assertThat(read.request().transcript().getLast()).contains("We open at nine.");
        read.answer("At nine.");
        eventually(() -> assertThat(telegram.texts(COLLEAGUE)).endsWith("At nine."));
    }

    private void theLeadApprovesAChangeAcrossARestart() throws Exception {
        telegram.group(GROUP, COLLEAGUE).send("@laneway_bot we open at ten now");
        Exchange asked = model.next();
        assertIsOf("editor", asked.request());
        assertThat(asked.request().transcript().toString()).doesNotContain("When do we open?");
        asked.callTool("handbook__write_file", json(Map.of("path", page(), "content", "We open at ten.")));
        BotMessage before = question(LEAD, 1);
        assertThat(before.text()).contains("write_file", "We open at ten.");

        program.gateway().stop();
        model.follow(this::changeThePageOnce);
        program.serve();
        BotMessage again = question(LEAD, 2);

        pressAndAwaitAnswer(before, LEAD);
        pressAndAwaitAnswer(question(GROUP, 2), COLLEAGUE);
        assertThat(Path.of(page())).hasContent("We open at nine.");
        assertThat(telegram.texts(GROUP).getLast()).contains("admin");

        telegram.press(again, LEAD, "Approve");
        eventually(() -> assertThat(telegram.texts(GROUP)).contains("Changed."));
        assertThat(Path.of(page())).hasContent("We open at ten.");
    }

    private void aCustomerUsesUpTheBudgetAndAReloadRaisesIt() throws Exception {
        echo();
        eventually(() -> assertThat(discord.isConnected()).isTrue());
        int budget = shipped().getInt("agents.entries.support.budget.messagesPerHour");
        for (int number = 1; number <= budget; number++) {
            assertThat(customerWrites("question " + number)).isEqualTo("re: question " + number);
        }
        assertIsOf("support", model.requests().getLast());
        assertThat(model.requests().getLast().tools().keySet()).noneMatch(tool -> tool.startsWith("handbook"));
        assertThat(customerWrites("one too many")).contains("limit", "Try again");
        assertThat(program.run("trace", "--sender", "discord:" + CUSTOMER)).contains("rejected");

        Files.writeString(program.home().resolve("prompts/support.md"), "Answer in French.\n");
        program.set("agents.entries.support.budget.messagesPerHour", budget + 1);
        assertThat(program.run("reload"))
                .containsPattern("agent +support +restarted")
                .doesNotContain("editor", "discord");
        assertThat(customerWrites("and now?")).isEqualTo("re: and now?");
        assertThat(model.requests().getLast().systemPrompt()).contains("Answer in French.");
    }

    /** The model of the resumed run, which still wants the change and reports it once it is made. */
    private void changeThePageOnce(Exchange exchange) {
        if (exchange.request().transcript().getLast().contains("Successfully wrote")) {
            exchange.answer("Changed.");
        } else {
            exchange.callTool("handbook__write_file", json(Map.of("path", page(), "content", "We open at ten.")));
        }
    }

    private void assertIsOf(String agent, ModelRequest request) throws IOException {
        assertThat(request.systemPrompt())
                .contains(Files.readString(EXAMPLE.resolve("prompts/" + agent + ".md"))
                        .strip());
        assertThat(request.apiKey()).contains(MODEL_KEY);
    }

    /** Waits until a chat has had this many questions, and gives the last. */
    private BotMessage question(long chat, int count) {
        eventually(() -> assertThat(questions(chat)).hasSize(count));
        return questions(chat).getLast();
    }

    private List<BotMessage> questions(long chat) {
        return telegram.messages(chat).stream()
                .filter(message -> message.text().startsWith("Question"))
                .toList();
    }

    private void pressAndAwaitAnswer(BotMessage question, long user) {
        int before = telegram.texts(question.chat()).size();
        telegram.press(question, user, "Approve");
        eventually(() -> assertThat(telegram.texts(question.chat())).hasSizeGreaterThan(before));
    }

    private String customerWrites(String text) {
        String chat = FakeDiscord.directChannel(CUSTOMER);
        int before = discord.texts(chat).size();
        discord.direct(CUSTOMER).send(text);
        eventually(() -> assertThat(discord.texts(chat)).hasSize(before + 1));
        return discord.texts(chat).getLast();
    }

    private String page() {
        return handbook.resolve("hours.md").toString();
    }

    private static Config shipped() {
        return ConfigFile.readVerbatim(EXAMPLE.resolve("laneway.json5")).toConfig();
    }

    private static String json(Map<String, String> arguments) {
        return JsonMapper.shared().writeValueAsString(arguments);
    }

    private static Path toolServers() {
        Map<String, String> variables = System.getenv();
        String caches = variables.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        Path programs = Path.of(
                variables.getOrDefault("LANEWAY_CI_CACHE", caches + "/laneway-ci"), "tool-servers/node_modules/.bin");
        assertThat(programs).as("Run .ci/install-tool-servers first").isDirectory();
        return programs;
    }
}
