package com.example.irc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.testkit.ChannelAdapterContract;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.InboxChannelContract;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("e2e")
class IrcChannelTest extends ChannelAdapterContract implements InboxChannelContract {
    private Ngircd server;
    private IrcUser user;

    @BeforeEach
    void startServer(@TempDir Path directory) throws IOException {
        server = new Ngircd(directory);
        user = new IrcUser(server, "lead");
        user.command("JOIN #team");
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
        user.close();
    }

    @Override
    protected ChannelAdapter createChannel() {
        return new IrcChannel(PluginConfigs.of(
                "channels.irc",
                Map.of("host", "127.0.0.1", "port", server.port(), "tls", false, "join", List.of("#team"))));
    }

    @Override
    protected void userWrites(String text) throws IOException {
        user.command("PRIVMSG #team :laneway: " + text);
    }

    @Override
    protected List<String> userSees() throws IOException {
        return user.heard().stream().map(IrcUser.Heard::text).toList();
    }

    @Test
    void whatTheServerHasSentBeforeAStopIsStored() throws Exception {
        FakeChannelContext context = new FakeChannelContext();
        ChannelAdapter channel = createChannel();
        context.start(channel);
        context.inbox().holdPuts(true);
        for (int line = 0; line < 20; line++) {
            userWrites("line " + line);
        }
        FutureTask<Void> stop = new FutureTask<>(() -> {
            context.stop(channel);
            return null;
        });
        Thread.ofVirtual().start(stop);
        user.readUntil(" QUIT ");
        context.inbox().holdPuts(false);
        stop.get();
        assertEquals(20, context.inbox().stored().size());
    }

    /** In a moderated room, only those who were given a voice may speak. */
    @Override
    protected void platformRefusesSends() throws IOException {
        user.command("MODE #team +m");
    }
}
