package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventFuzzTest extends DiscordFixture {
    private static final String USER_JSON = "{\"id\":\"4711\",\"username\":\"ana\",\"discriminator\":\"0\"}";
    private static final String MESSAGE = """
            "id":"№","type":0,"author":AUTHOR,"content":"/stop <@4711>","mentions":[AUTHOR],"mention_roles":[],"embeds":[],\
            "attachments":[],"tts":false,"pinned":false,"mention_everyone":false,"timestamp":"2026-01-01T00:00:00+00:00\"""";

    /** Each is a type, a space and the payload. */
    private static final List<String> SAMPLES = """
            MESSAGE_CREATE {BODY,"channel_id":"DIRECT","channel_type":1,"referenced_message":{BODY,"channel_id":"DIRECT"}}
            MESSAGE_CREATE {BODY,"channel_id":"DIRECT","channel_type":1,"message_snapshots":[{"message":{"content":"a","attachments":[{"id":"1","filename":"a.png","size":9,"url":"a"}]}}]}
            MESSAGE_CREATE {BODY,"channel_id":"ROOM","channel_type":0,"guild_id":"SERVER"}
            MESSAGE_UPDATE {BODY,"channel_id":"DIRECT","channel_type":1,"edited_timestamp":"2026-01-01T00:00:00+00:00"}
            MESSAGE_DELETE {"id":"№","channel_id":"DIRECT"}
            MESSAGE_DELETE_BULK {"ids":["№","1"],"channel_id":"ROOM","guild_id":"SERVER"}
            INTERACTION_CREATE {"id":"№","type":2,"version":1,"context":1,"token":"t","application_id":"2","authorizing_integration_owners":{"0":"0"},"user":AUTHOR,"channel_id":"DIRECT","channel":{"id":"DIRECT","type":1,"recipients":[AUTHOR]},"data":{"id":"1","type":1,"name":"queue","options":[{"type":3,"name":"text","value":"list"}]}}""".replace("BODY", MESSAGE)
            .replace("AUTHOR", USER_JSON)
            .replace("DIRECT", DIRECT)
            .replace("ROOM", FakeDiscord.CHANNEL)
            .replace("SERVER", FakeDiscord.GUILD)
            .lines()
            .toList();

    private int sent;

    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
        requireThatAMessageArrives();
    }

    @Test
    void noEventHoldsUpTheNextOrCostsTheSession() throws Exception {
        assertThat(Fuzz.run(
                        150,
                        mutator -> {
                            String[] sample = mutator.numbered(SAMPLES).split(" ", 2);
                            return sample[0] + " " + mutator.json(sample[1]);
                        },
                        this::outcomeOf))
                .containsExactly("passed over", "stored");

        await(() -> engine.inbox().waiting().isEmpty());
        assertThat(engine.inbox().setAside())
                .map(event -> event.failure().toString())
                .allMatch(problem -> problem.matches("(?s)[\\w.]+(IllegalArgument|Parsing)Exception: .*"));
    }

    @Test
    void anEventThatNoInboxCouldHoldIsPassedOverAndLogged() throws Exception {
        discord.direct(USER).send("x".repeat(InboxEvent.MAX_LENGTH));

        requireThatAMessageArrives();
        assertThat(log.text()).contains("An event has at most");
    }

    private String outcomeOf(String event) throws InterruptedException {
        int before = engine.inbox().stored().size();
        String[] parts = event.split(" ", 2);
        discord.rawEvent(parts[0], parts[1]);
        requireThatAMessageArrives();
        return engine.inbox().stored().size() > before + 1 ? "stored" : "passed over";
    }

    private void requireThatAMessageArrives() throws InterruptedException {
        String next = "next " + ++sent;
        discord.direct(USER).send(next);
        engine.awaitUntil(
                next,
                any -> isDisconnected()
                        || engine.accepted().reversed().stream()
                                .anyMatch(message -> message.text().equals(next)));
        assertThat(engine.health()).noneMatch(Health.Disconnected.class::isInstance);
    }

    private boolean isDisconnected() {
        return engine.health().stream().anyMatch(Health.Disconnected.class::isInstance);
    }
}
