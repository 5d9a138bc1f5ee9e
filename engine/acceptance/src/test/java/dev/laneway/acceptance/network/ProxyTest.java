package dev.laneway.acceptance.network;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.laneway.acceptance.rig.PluginJar;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** By itself the program can find one name, {@value #DIRECT}, and it asks no name server. */
@Tag("e2e")
class ProxyTest extends WithProgram {
    private static final String DIRECT = "direct.test";
    private static final String KEY = "the-models-own-key";

    @TempDir
    static Path files;

    private static PrivateTls tls;
    private static String javaOptions;
    private Tinyproxy proxy;

    @BeforeAll
    static void makeCertificates() throws Exception {
        List<String> hosts = new ArrayList<>(Tinyproxy.HOSTS);
        hosts.add(DIRECT);
        tls = new PrivateTls(files, hosts);
        javaOptions = "-XX:TieredStopAtLevel=1 -Djdk.net.hosts.file="
                + Files.writeString(files.resolve("hosts"), "127.0.0.1 localhost " + DIRECT + "\n");
    }

    @AfterAll
    static void closeFronts() throws IOException {
        tls.close();
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new Tinyproxy(files, true);
        program.export("JAVA_OPTS", javaOptions)
                .export("HTTPS_PROXY", proxy.url())
                .export("SSL_CERT_FILE", tls.authority().toString())
                .set("runtimes.llm.apiKey", KEY);
        echo();
    }

    @AfterEach
    void lookForTheLogin() {
        proxy.close();
        assertThat(tls.received()).doesNotContainIgnoringCase("Proxy-Authorization");
        assertThat(program.output()).doesNotContain(Tinyproxy.PASSWORD, "%2Dsecret");
    }

    @Test
    void theModelIsReachedThroughTheProxyWithItsKeyAndItsOwn401IsSeen() throws Exception {
        program.set("runtimes.llm.baseUrl", tls.front("model.test", model.baseUrl()));

        assertThat(chat("hello")).contains("re: hello");
        assertThat(model.requests().getFirst().apiKey()).contains(KEY);
        assertThat(proxy.requests()).isNotEmpty().allMatch(request -> request.startsWith("CONNECT model.test:"));

        model.follow(exchange -> exchange.fail(401, "Incorrect API key provided"));
        assertThat(chat("again")).contains("apiKey").doesNotContain("proxy");
    }

    @Test
    void loopbackAndListedHostsAreReachedDirectly() throws Exception {
        program.export("http_proxy", proxy.url()).export("no_proxy", "192.0.2.0/24, ." + DIRECT);
        assertThat(chat("one")).contains("re: one");

        program.set("runtimes.llm.baseUrl", tls.front(DIRECT, model.baseUrl()));
        assertThat(chat("two")).contains("re: two");

        assertThat(proxy.requests()).isEmpty();
    }

    @Test
    void theJvmsOwnPropertiesOutrankTheVariable() throws Exception {
        try (Tinyproxy open = new Tinyproxy(files, false)) {
            program.export("JAVA_OPTS", javaOptions + " -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=" + open.port())
                    .set("runtimes.llm.baseUrl", tls.front("model.test", model.baseUrl()));

            assertThat(chat("hello")).contains("re: hello");
            assertThat(proxy.requests()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothChannelsReceiveDownloadAndAnswerThroughTheProxy(boolean withTls) throws Exception {
        try (FakeTelegram telegram = new FakeTelegram();
                FakeDiscord discord = new FakeDiscord()) {
            addChannels(telegram, discord, withTls);
            program.export("HTTP_PROXY", withTls ? "" : proxy.url()).serve();
            eventually(() -> assertThat(discord.isConnected()).isTrue());

            telegram.direct(4711)
                    .document("a.txt", "text/plain", "Lisbon".getBytes(UTF_8))
                    .send("read");
            discord.direct("4711")
                    .attach("b.txt", "text/plain", "Porto".getBytes(UTF_8))
                    .send("read");

            eventually(() ->
                    assertThat(telegram.texts(4711)).singleElement().asString().contains("Lisbon"));
            eventually(() -> assertThat(discord.texts(FakeDiscord.directChannel("4711")))
                    .singleElement()
                    .asString()
                    .contains("Porto"));
            assertThat(program.run("doctor", "--online"))
                    .containsPattern("ok +network +.*proxy 127.0.0.1:" + proxy.port())
                    .containsPattern("ok +telegram +bot")
                    .containsPattern("ok +discord +socket socket.test");
        }
    }

    @Test
    void doctorTellsAWrongLoginFromAnUnknownAuthority() throws Exception {
        try (FakeTelegram telegram = new FakeTelegram();
                FakeDiscord discord = new FakeDiscord()) {
            addChannels(telegram, discord, true);
            program.set("runtimes.llm.baseUrl", tls.front("model.test", model.baseUrl()));

            program.export("HTTPS_PROXY", proxy.url().replace("me:", "you:"));
            assertThat(outputOf(program.launch("doctor", "--online")))
                    .containsPattern("FAIL +llm .*login was refused by the proxy")
                    .containsPattern("FAIL +telegram .*proxy 127.0.0.1:\\d+ .*login")
                    .containsPattern("FAIL +discord .*proxy 127.0.0.1:\\d+ .*login");

            program.export("HTTPS_PROXY", proxy.url()).export("SSL_CERT_FILE", "");
            assertThat(outputOf(program.launch("doctor", "--online")))
                    .containsPattern("FAIL +llm .*SSL_CERT_FILE")
                    .containsPattern("FAIL +telegram .*SSL_CERT_FILE")
                    .containsPattern("FAIL +discord .*SSL_CERT_FILE");
        }
    }

    @Test
    void aPluginWithDefaultClientsAndItsChildrenUseTheProxy() throws Exception {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 4);
                exchange.getResponseBody().write("page".getBytes(UTF_8));
            }
        });
        site.start();
        try (Tinyproxy open = new Tinyproxy(files, false)) {
            String page = tls.front(
                    "files.test", "http://127.0.0.1:" + site.getAddress().getPort() + "/");
            PluginJar.install(
                    program, "fetch", FetchingRuntime.class, okhttp3.Call.class, okio.Okio.class, kotlin.Unit.class);
            program.set("agents.defaults.runtime", "fetch");

            assertThat(chat("url " + page, "env -0"))
                    .contains("url got page", "HTTPS_PROXY=http://127.0.0.1:" + proxy.port());

            program.export("HTTPS_PROXY", open.url());
            assertThat(chat("jdk " + page, "okhttp " + page, "curl -s " + page))
                    .contains("jdk got page", "okhttp got page", "curl got page");
        } finally {
            site.stop(0);
        }
    }

    @Test
    void theTerminalReachesARemoteGatewayThroughTheProxy() throws Exception {
        program.serve();
        Endpoint endpoint = Endpoint.find(program.home()).orElseThrow();
        String remote = tls.front("gateway.test", endpoint.url().toString());

        Program.Launch tui = program.launch("tui", "--url", remote, "--token", endpoint.token());
        tui.type("hello");
        assertThat(outputOf(tui)).contains("re: hello");

        program.export("HTTPS_PROXY", "127.0.0.1:" + proxy.port());
        assertThat(outputOf(program.launch("tui", "--url", remote, "--token", endpoint.token())))
                .contains("login is needed");
    }

    private void addChannels(FakeTelegram telegram, FakeDiscord discord, boolean withTls) throws IOException {
        discord.announceFilesAt(named("files.test", discord.apiUrl().replace("/api/v10", ""), withTls));
        program.set("channels.telegram.botToken", FakeTelegram.TOKEN)
                .set("channels.telegram.apiUrl", named("telegram.test", telegram.apiUrl(), withTls))
                .set("channels.telegram.allowFrom", List.of("4711"))
                .set("channels.discord.botToken", FakeDiscord.TOKEN)
                .set("channels.discord.apiUrl", named("discord.test", discord.apiUrl(), withTls))
                .set("channels.discord.gatewayUrl", named("socket.test", discord.gatewayUrl(), withTls))
                .set("channels.discord.allowFrom", List.of("4711"));
    }

    private static String named(String host, String url, boolean withTls) throws IOException {
        return withTls ? tls.front(host, url) : url.replace("127.0.0.1", host);
    }

    private String chat(String... lines) throws IOException, InterruptedException {
        Program.Launch chat = program.launch("chat");
        for (String line : lines) {
            chat.type("/followup " + line);
        }
        return outputOf(chat);
    }

    private static String outputOf(Program.Launch launch) throws IOException, InterruptedException {
        launch.awaitExit();
        return launch.output();
    }
}
