package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.jsonrpc.fake.Answer;
import dev.laneway.jsonrpc.fake.Connection;
import dev.laneway.sdk.SetupException;
import dev.laneway.testkit.PluginConfigs;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SetupTest extends ImessageFixture {
    @Test
    void theCheckReadsAndSendsNothing() throws Exception {
        assertThat(channel.checkOnline().getFirst().isPassed()).isTrue();
        assertThat(imsg.calls("messages.after")).isEmpty();
        assertThat(imsg.calls("send")).isEmpty();
        assertThat(imsg.connections().getFirst().isRunning()).isFalse();
    }

    @Test
    void aMissingProgram() throws Exception {
        channel = channel(imsg.command() + "-missing");
        assertRemedy("channels.imessage.command");
    }

    @Test
    void anOldRelease() throws Exception {
        imsg.on("status").times(2).answer(Answer.error(-32601, "Method not found"));
        assertRemedy("Update");
    }

    @Test
    void noAccessToTheDatabase() throws Exception {
        imsg.setDatabaseReady(false);
        assertRemedy("Full Disk Access");
    }

    @Test
    void anEmptyName() {
        assertThatThrownBy(() -> new ImessageChannel(PluginConfigs.of("channels.imessage", Map.of("name", " @"))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("channels.imessage.name");
    }

    private void assertRemedy(String remedy) throws InterruptedException {
        assertThatThrownBy(() -> context.start(channel))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(remedy);
        assertThat(channel.checkOnline().getFirst().remedy().orElseThrow()).contains(remedy);
        assertThat(imsg.connections()).noneMatch(Connection::isRunning);
    }
}
