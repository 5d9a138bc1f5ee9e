package dev.laneway.postgres.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.laneway.postgres.PostgresSettings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A PostgreSQL server in a temporary directory, on a free port of the loopback address. Its databases have a plain owner. */
public final class LocalPostgres implements AutoCloseable {
    public static final String USER = "laneway";
    public static final String PASSWORD = "a-password-for-tests";

    /** Options for a database that sorts texts as a dictionary does, and not by their bytes. */
    public static final String IN_ENGLISH = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'";

    /** PostgreSQL refuses to run as root. */
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private static LocalPostgres shared;

    private final Path directory;
    private final int port;
    private final AtomicInteger databases = new AtomicInteger();
    private final Thread atExit = new Thread(this::remove);

    private LocalPostgres(Path directory, int port) {
        this.directory = directory;
        this.port = port;
    }

    /** One for all the tests of a process that do not stop it. */
    public static synchronized LocalPostgres shared() {
        if (shared == null) {
            shared = start("fsync = off");
        }
        return shared;
    }

    /**
     * Starts a server of its own.
     *
     * @param settings further lines of postgresql.conf
     */
    public static LocalPostgres start(String... settings) {
        try {
            LocalPostgres server = new LocalPostgres(Files.createTempDirectory("laneway-postgres"), Ports.free());
            Runtime.getRuntime().addShutdownHook(server.atExit);
            server.create(settings);
            server.resume();
            server.administer("CREATE ROLE " + USER + " LOGIN PASSWORD '" + PASSWORD + "'");
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of PostgreSQL's programs, from beside the {@code initdb} on the PATH or else from where Debian puts them. */
    public static Path program(String name) {
        File[] versions = new File("/usr/lib/postgresql").listFiles();
        return Stream.concat(
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.ofNullable(versions)
                                .flatMap(Arrays::stream)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version.toPath().resolve("bin")))
                .filter(bin -> Files.isExecutable(bin.resolve("initdb")) && Files.isExecutable(bin.resolve(name)))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This test needs PostgreSQL: apt install postgresql"))
                .resolve(name);
    }

    public int port() {
        return port;
    }

    /** The process that all of the server's others descend from. */
    public ProcessHandle process() throws IOException {
        String id = Files.readAllLines(directory.resolve("data/postmaster.pid")).getFirst();
        return ProcessHandle.of(Long.parseLong(id)).orElseThrow();
    }

    public PostgresSettings newDatabase() {
        return newDatabase("");
    }

    /**
     * Makes an empty database.
     *
     * @param options of CREATE DATABASE
     */
    public PostgresSettings newDatabase(String options) {
        String name = "laneway" + databases.incrementAndGet();
        administer("CREATE DATABASE " + name + " OWNER " + USER + " " + options);
        return new PostgresSettings("jdbc:postgresql://127.0.0.1:" + port + "/" + name, USER, PASSWORD);
    }

    /** Runs a statement as the superuser. */
    public void administer(String sql) {
        String url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
        try (Connection connection = DriverManager.getConnection(url, "postgres", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Ends every connection, and shuts down in order. */
    public void stop() {
        run("pg_ctl", "stop", "-D", "data", "-m", "fast");
    }

    /** Ends at once, so that the next start must recover from the log. */
    public void crash() {
        run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
    }

    /** Starts it again, and returns once it takes connections. */
    public void resume() {
        run("pg_ctl", "start", "-D", "data", "-l", "log");
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        remove();
    }

    private void create(String... settings) throws IOException {
        Files.writeString(directory.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            var nobody =
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
            Files.setOwner(directory.resolve("password"), nobody);
            Files.setOwner(directory, nobody);
        }
        run("initdb", "-N", "-Ddata", "-Upostgres", "-EUTF8", "--locale=C", "-Ascram-sha-256", "--pwfile=password");
        List<String> lines = new ArrayList<>(
                List.of("port = " + port, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"));
        lines.addAll(List.of(settings));
        Files.write(directory.resolve("data/postgresql.conf"), lines, StandardOpenOption.APPEND);
    }

    private void remove() {
        if (Files.exists(directory.resolve("data/postmaster.pid"))) {
            crash();
        }
        try {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(String name, String... arguments) {
        List<String> command = new ArrayList<>(
                IS_ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        command.add(program(name).toString());
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                Path log = directory.resolve("log");
                throw new IllegalStateException(
                        name + ": " + output + (Files.exists(log) ? Files.readString(log) : ""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
