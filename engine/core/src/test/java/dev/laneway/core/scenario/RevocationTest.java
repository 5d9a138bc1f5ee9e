package dev.laneway.core.scenario;

import static dev.laneway.core.message.MessageState.CANCELLED;
import static dev.laneway.core.message.MessageState.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.api.Task;
import dev.laneway.core.config.ConfigFile;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.InboundMessage;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;

class RevocationTest extends Scenario {
    private void pair(String sender) {
        sendAs(sender, "hello");
        PairingAdmin.Request request = laneway.pairing().pending().getFirst();
        assertThat(laneway.pairing().approve(request.code())).isPresent();
    }

    private void restartWith(String channel) {
        with(builder -> builder.config(ConfigFile.parse("{ channels: { chat: " + channel + " } }", "edited")));
        restart();
    }

    @Test
    void revokingCancelsThePersonsRunWaitingMessagesAndSubagentsAndNobodyElses() {
        startClosed("{ channels: { chat: { allowFrom: ['ben'], groups: { room: {} } } } }");
        pair("ana");
        sendAs("ana", "running");
        run().act(turn -> turn.subagents().spawn("errand"));
        sendAs("ana", "waiting");
        sendInGroup("ben", "ben's");
        sendInGroup("ana", "in the group");

        laneway.pairing().revoke("chat", "ana");

        assertThat(states("running", "waiting", "in the group", "ben's"))
                .containsExactly(CANCELLED, CANCELLED, CANCELLED, RUNNING);
        assertThat(status("waiting").progress().reason()).contains("access");
        assertThat(laneway.tasks().list(9)).extracting(Task::state).containsExactly(Task.State.CANCELLED);
        assertThat(agent.live()).hasSize(1);
    }

    @Test
    void revokingLeavesWhatAGroupsOwnListStillAllows() {
        startClosed("{ channels: { chat: { groups: { room: { allowFrom: ['ana'] } } } } }");
        pair("ana");
        sendAs("ana", "direct");
        sendInGroup("ana", "listed");
        run().act(turn -> turn.subagents().spawn("errand"));

        laneway.pairing().revoke("chat", "ana");

        assertThat(states("direct", "listed", "errand")).containsExactly(CANCELLED, RUNNING, RUNNING);
    }

    @Test
    void aMessageWhoseFileWasBeingFetchedDuringTheRevocationIsCancelledToo() {
        startClosed("{}");
        pair("ana");

        receive(direct("ana", "late").attachment(Attachment.of("a.png", "image/png", () -> {
            laneway.pairing().revoke("chat", "ana");
            return new ByteArrayInputStream(new byte[1]);
        })));

        assertThat(state("late")).isEqualTo(CANCELLED);
    }

    @Test
    void aStartCancelsTheWorkOfThoseWhomTheConfigurationNoLongerLetsIn() {
        startClosed("{ channels: { chat: { allowFrom: ['ana', 'ben', 'cy'], admins: ['cy'] } } }");
        sendAs("ana", "removed");
        sendAs("ben", "stays");
        sendAs("cy", "sent as an admin");

        restartWith("{ allowFrom: ['ben', 'cy'] }");

        assertThat(states("removed", "stays", "sent as an admin")).containsExactly(CANCELLED, RUNNING, CANCELLED);
        assertThat(agent.live()).hasSize(1);
    }

    @Test
    void whoeverWasLetInByAnAliasKeepsTheirWorkUntilThatAliasIsRemoved() {
        startClosed("{ channels: { chat: { allowFrom: ['@ana'], groups: { guild: {} } } } }");
        receive(InboundMessage.group("1", "room", Sender.of("7"), true)
                .senderAlias("@ana")
                .groupAlias("guild")
                .text("a"));

        restartWith("{ allowFrom: ['@ana', 'ben'], groups: { guild: {} } }");
        assertThat(state("a")).isEqualTo(RUNNING);

        restartWith("{ allowFrom: ['@ana', 'ben'] }");
        assertThat(state("a")).isEqualTo(CANCELLED);
    }
}
