package dev.laneway.acceptance.rig;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** One home, and the processes that the distribution's launcher starts on it. Closing it kills them. */
public final class Program implements AutoCloseable {
    private static final Path BUILD = Path.of(System.getProperty("laneway.checkout"), "engine/gateway/target");

    private final Path home;
    private final Map<String, Object> settings = new HashMap<>(Map.of("gateway.port", 0));
    private final Map<String, String> environment = new HashMap<>();
    private final List<Launch> launches = new ArrayList<>();
    private List<String> wrapper = List.of();
    private Launch gateway;

    public Program(Path home) {
        this.home = home;
        environment.put("PATH", System.getenv("PATH"));
        environment.put("HOME", home.toString());
        environment.put("LANEWAY_HOME", home.toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        // Shared by all homes, so that the launcher prepares its start-up cache once.
        environment.put("XDG_CACHE_HOME", BUILD.resolve("cache").toString());
    }

    public Path home() {
        return home;
    }

    /** Sets a key of the configuration, by its path, from the next launch on. */
    public Program set(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    public Program use(ScriptedModel model) {
        return set("runtimes.llm.baseUrl", model.baseUrl()).set("runtimes.llm.model", "scripted");
    }

    public Program export(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** Lets SIGHUP arrive even if the tests run under nohup, whose children ignore it. Needs GNU's env. */
    public Program hearingHangUps() {
        return through("env", "--default-signal=HUP");
    }

    /** Launches by way of a command that replaces itself with its arguments. */
    public Program through(String... command) {
        wrapper = List.of(command);
        return this;
    }

    public Program capHeap(int mebibytes) {
        return export("JAVA_OPTS", environment.get("JAVA_OPTS") + " -Xmx" + mebibytes + "m");
    }

    /** Writes the keys that are set, as each launch does, for a reload. */
    public void writeConfiguration() throws IOException {
        Files.writeString(
                home.resolve("laneway.json"),
                ConfigFactory.parseMap(settings).root().render(ConfigRenderOptions.concise()));
    }

    /** Starts any command, and does not wait. */
    public Launch launch(String... arguments) throws IOException {
        writeConfiguration();
        ProcessBuilder builder =
                new ProcessBuilder(BUILD.resolve("laneway/bin/laneway").toString());
        builder.command().addAll(0, wrapper);
        builder.command().addAll(List.of(arguments));
        builder.environment().clear();
        builder.environment().putAll(environment);
        launches.add(new Launch(builder.redirectErrorStream(true).start()));
        return launches.getLast();
    }

    /** Runs a command that must succeed, and gives its output. */
    public String run(String... arguments) throws IOException, InterruptedException {
        Launch command = launch(arguments);
        assertThat(command.awaitExit()).as(command::output).isZero();
        return command.output();
    }

    /** Starts {@code laneway serve}, and waits until it listens. */
    public Launch serve() throws IOException {
        beginToServe();
        return awaitListening();
    }

    /** Starts {@code laneway serve}, and does not wait. */
    public void beginToServe() throws IOException {
        gateway = launch("serve", "--verbose");
    }

    public Launch awaitListening() {
        eventually(() -> assertThat(Endpoint.find(home).isPresent() || !gateway.process.isAlive())
                .as(gateway::output)
                .isTrue());
        assertThat(gateway.process.isAlive()).as(gateway::output).isTrue();
        return gateway;
    }

    /** What {@link #serve} started last. */
    public Launch gateway() {
        return gateway;
    }

    /** Connects to the running gateway as the admin. */
    public Client connect() {
        return new Client(Endpoint.find(home).orElseThrow());
    }

    /** Connects as the admin, for a long time: each event's frame goes to the listener and is not kept. */
    public Client listen(Consumer<JsonNode> listener) {
        return new Client(Endpoint.find(home).orElseThrow(), listener);
    }

    /** Connects as whoever has this token. */
    public Client connect(String token) {
        return new Client(new Endpoint(Endpoint.find(home).orElseThrow().url(), token));
    }

    /** Where the running gateway serves this path. */
    public URI address(String path) {
        return URI.create("http://" + Endpoint.find(home).orElseThrow().url().getAuthority() + path);
    }

    /** The status with which the running gateway answers {@code /healthz}. */
    public int health() throws IOException, InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                            HttpRequest.newBuilder(address("/healthz"))
                                    .timeout(Patience.LIMIT)
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        }
    }

    /** All that every launch has written. */
    public String output() {
        return launches.stream().map(Launch::output).collect(Collectors.joining());
    }

    @Override
    public void close() {
        launches.forEach(Launch::kill);
        System.out.println(output());
    }

    /** One process of the program. The launcher replaces itself with the JVM, so signals reach that. */
    public static final class Launch {
        private final Process process;
        private final ByteArrayOutputStream output = new ByteArrayOutputStream();
        private final Thread reader;

        private Launch(Process process) {
            this.process = process;
            reader = Thread.ofPlatform().daemon().start(this::read);
        }

        public ProcessHandle handle() {
            return process.toHandle();
        }

        /** Standard output and standard error, as they came. */
        public String output() {
            return output.toString(UTF_8);
        }

        public void type(String line) throws IOException {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        }

        /** Ends its input, and gives its exit status. */
        public int awaitExit() throws IOException, InterruptedException {
            process.getOutputStream().close();
            assertThat(reader.join(Patience.LIMIT)).as(this::output).isTrue();
            return process.waitFor();
        }

        /** As {@code kill -9}. */
        public void kill() {
            // onExit() goes by the id, which another process may have been given since this one ended.
            if (process.isAlive()) {
                handle().destroyForcibly();
                process.onExit().join();
            }
        }

        /** Sends a signal, such as "STOP". */
        public void signal(String name) throws IOException, InterruptedException {
            assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                            .start()
                            .waitFor())
                    .isZero();
        }

        /** Sends SIGTERM, and waits for the end. */
        public void stop() throws IOException, InterruptedException {
            handle().destroy();
            awaitExit();
        }

        private void read() {
            try (InputStream in = process.getInputStream()) {
                in.transferTo(output);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
