package dev.laneway.acceptance.network;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.postgres.testing.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The real tinyproxy, on loopback. It alone knows that {@link #HOSTS} are loopback too, so they prove its use. */
final class Tinyproxy implements AutoCloseable {
    static final List<String> HOSTS =
            List.of("model.test", "telegram.test", "discord.test", "socket.test", "files.test", "gateway.test");
    static final String PASSWORD = "proxy-secret";

    private static final Pattern REQUEST = Pattern.compile("Request \\(file descriptor \\d+\\): (\\w+ \\S+)");

    private final Path log;
    private final int port = Ports.free();
    private final boolean needsLogin;
    private final Process process;

    Tinyproxy(Path parent, boolean needsLogin) throws IOException {
        Path directory = Files.createTempDirectory(parent, "proxy");
        this.needsLogin = needsLogin;
        this.log = directory.resolve("log");
        Path hosts = Files.writeString(directory.resolve("hosts"), "127.0.0.1 " + String.join(" ", HOSTS) + "\n");
        Path allowed = Files.write(directory.resolve("allowed"), HOSTS);
        Path config = Files.writeString(directory.resolve("config"), """
                Listen 127.0.0.1
                Port %d
                Timeout 600
                LogFile "%s"
                LogLevel Info
                Filter "%s"
                FilterDefaultDeny Yes
                %s
                """.formatted(
                        port, log, allowed, needsLogin ? "BasicAuth me " + PASSWORD : ""));
        ProcessBuilder builder = new ProcessBuilder("tinyproxy", "-d", "-c", config.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().put("LD_PRELOAD", "libnss_wrapper.so");
        builder.environment().put("NSS_WRAPPER_HOSTS", hosts.toString());
        process = builder.start();
        eventually(() -> assertThat(log()).contains("Accepting connections"));
    }

    int port() {
        return port;
    }

    /** With the login, if it needs one, and a percent-encoded character in that. */
    String url() {
        return "http://" + (needsLogin ? "me:" + PASSWORD.replace("-", "%2D") + "@" : "") + "127.0.0.1:" + port + "/";
    }

    /** The method and target of each request. */
    List<String> requests() {
        return REQUEST.matcher(log()).results().map(request -> request.group(1)).toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
