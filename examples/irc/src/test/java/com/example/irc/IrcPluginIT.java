package com.example.irc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.testgateway.TestGateway;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IrcPluginIT {
    private static final Path JAR = Path.of(System.getProperty("plugin.jar"));

    @Test
    void theJarLoadsAndAsksForAHost() {
        SetupException refusal = assertThrows(
                SetupException.class, TestGateway.builder().jar(JAR).config("{ channels: { irc: {} } }")::start);
        assertTrue(refusal.getMessage().contains("Set channels.irc.host"), refusal.getMessage());
    }

    @Test
    @Tag("e2e")
    void peopleAreAnsweredWhereTheyAskedAndStrangersAreNot(@TempDir Path directory) throws Exception {
        try (Ngircd server = new Ngircd(directory);
                IrcUser lead = new IrcUser(server, "lead");
                IrcUser stranger = new IrcUser(server, "stranger");
                TestGateway gateway = connectedTo(server)) {
            lead.command("JOIN #team");
            stranger.command("JOIN #team");
            stranger.command("PRIVMSG #team :laneway: let me in");
            lead.command("PRIVMSG #team :talk among people");
            lead.command("PRIVMSG #team :Laneway, in the room");
            gateway.await(
                    "the answer in the room",
                    () -> lead.heard().contains(new IrcUser.Heard("#team", "re: in the room")));
            lead.command("PRIVMSG laneway :in private");
            gateway.await(
                    "the direct answer",
                    () -> lead.heard().stream().anyMatch(it -> it.target().equals("lead")));

            assertEquals(List.of("re: in the room", "re: in private"), gateway.replies());
            assertTrue(lead.heard().contains(new IrcUser.Heard("lead", "re: in private")));
        }
    }

    @Test
    @Tag("e2e")
    void aLostConnectionIsReported(@TempDir Path directory) throws Exception {
        try (Ngircd server = new Ngircd(directory);
                TestGateway gateway = connectedTo(server)) {
            server.close();
            gateway.await("the report", () -> !(gateway.health("irc").orElseThrow() instanceof Health.Healthy));
        }
    }

    private static TestGateway connectedTo(Ngircd server) throws Exception {
        TestGateway gateway = TestGateway.builder()
                .jar(JAR)
                .runtime(
                        "echo",
                        turn -> RunResult.answer(
                                "re: " + turn.messages().getFirst().text()))
                .config("""
                        { channels: { irc: { host: '127.0.0.1', port: %d, tls: false, join: ['#team'],
                                             groups: { '#team': {} }, allowFrom: ['lead!~lead@127.0.0.1'] } } }
                        """.formatted(server.port()))
                .start();
        gateway.await("the connection", () -> gateway.health("irc").orElseThrow() instanceof Health.Healthy);
        return gateway;
    }
}
