package dev.laneway.acceptance.operators;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.Program;
import dev.laneway.acceptance.rig.WithProgram;
import dev.laneway.postgres.PostgresSettings;
import dev.laneway.postgres.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One gateway whose store is in PostgreSQL. */
@Tag("e2e")
class DatabaseTest extends WithProgram {
    private static final String SESSION = "agent:main:work";

    @Test
    void aHomeMovesIntoADatabaseAndOutlastsAKillAndAnOutage(@TempDir Path other) throws Exception {
        echo();
        Path classes = other.resolve("classes.log");
        program.export("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=" + classes)
                .serve();
        Client client = program.connect();
        client.send(SESSION, "/queue cap:7");
        converse(client, "one", "re: one");
        try (LocalPostgres server = LocalPostgres.start()) {
            PostgresSettings database = server.newDatabase();
            String url = database.url().replace("jdbc:postgresql://", "postgres://laneway:${DB_PASSWORD}@");
            program.export("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
            assertThat(Files.readString(classes))
                    .contains("org.sqlite.")
                    .doesNotContain("org.postgresql.", "com.zaxxer.", "PostgresStore");
            program.export("DB_PASSWORD", database.password()).set("store.url", url);
            assertThat(program.launch("reload").awaitExit()).isOne();
            program.set("store.url", url.replace("${DB_PASSWORD}", database.password()));
            assertThat(program.run("reload")).contains("Not in force until a restart: store");
            program.gateway().stop();

            program.set("store.url", url);
            refuses(program, "laneway store copy", "serve");
            assertThat(program.run("store", "copy")).contains("Sessions: 1. Messages: 2.");
            assertThat(program.run("sessions", "list")).contains(SESSION);

            program.serve();
            converse(program.connect(), "two", "re: one", "re: two");
            assertThat(program.run("explain", "--session", SESSION)).containsPattern("cap +7");
            assertThat(program.run("doctor")).contains("has a store that this Laneway reads");
            try (Program second =
                    new Program(other).use(model).set("store.url", url).export("DB_PASSWORD", database.password())) {
                refuses(second, "Another Laneway process is using the database", "serve");
            }

            program.gateway().kill();
            program.serve();
            client = program.connect();
            server.crash();
            assertThat(client.request("chat.send", Client.message(SESSION, "three", "three"))
                            .join()
                            .path("ok")
                            .asBoolean())
                    .isFalse();
            server.resume();
            Client again = client;
            eventually(() -> again.send(SESSION, "three"));
            converse(client, "three", "re: one", "re: two", "re: three");
            program.gateway().stop();
        }
        assertThat(program.output()).doesNotContain(LocalPostgres.PASSWORD);
    }

    @Test
    void aDatabaseThatCannotBeUsedIsNamedWithTheCause() throws Exception {
        try (LocalPostgres server = LocalPostgres.start()) {
            PostgresSettings database = server.newDatabase();
            program.set("store.url", database.url()).set("store.user", database.user());
            refuses(program.set("store.password", "${DB_PASSWORD}"), "DB_PASSWORD", "sessions", "list");
            refuses(program.export("DB_PASSWORD", "not-the-password-1"), "refused the password", "serve");

            program.export("DB_PASSWORD", database.password()).run("status");
            try (Connection connection =
                            DriverManager.getConnection(database.url(), database.user(), database.password());
                    Statement statement = connection.createStatement()) {
                statement.execute("UPDATE laneway.format SET version = 99");
            }
            refuses(program, "has format 99, from a newer Laneway", "doctor");

            server.stop();
            refuses(program, database.url() + " cannot be reached", "chat");
        }
        assertThat(program.output()).doesNotContain(LocalPostgres.PASSWORD, "not-the-password-1", "\tat ");
        assertThat(program.home().resolve("laneway.db")).doesNotExist();
    }

    private static void converse(Client client, String text, String... answers) {
        client.send(SESSION, text);
        eventually(() -> assertThat(client.answers(SESSION)).containsExactly(answers));
    }

    private static void refuses(Program program, String cause, String... command)
            throws IOException, InterruptedException {
        Program.Launch launch = program.launch(command);
        assertThat(launch.awaitExit()).as(launch::output).isOne();
        assertThat(launch.output()).contains(cause);
    }
}
