package dev.laneway.plugins.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventFuzzTest extends SlackFixture {
    private static final String EVENT = "{\"envelope_id\":\"№\",\"payload\":{\"team_id\":\"T1\",\"event\":{%s}}}";
    private static final List<String> SAMPLES =
            Stream.concat("""
                    "type":"message","channel":"D1","user":"U1","ts":"1800000000.№","text":"!queue <@U2|ben> <a.test|b> &lt;"
                    "type":"app_mention","channel":"C1","user":"U1","ts":"1800000000.№","thread_ts":"1.1","text":"<@U0BOT> hi"
                    "type":"message","channel":"D1","user":"U1","ts":"1800000000.№","files":[{"name":"a.png","mimetype":"image/png","size":9}],"attachments":[{"is_share":true,"text":"a"}]
                    "type":"message","subtype":"message_changed","channel":"D1","message":{"user":"U1","ts":"1.1","text":"b","edited":{}}
                    "type":"message","subtype":"message_deleted","channel":"D1","previous_message":{"user":"U1","ts":"1.1"}""".lines().map(EVENT::formatted), Stream.of("""
                    {"envelope_id":"№","payload":{"type":"block_actions","user":{"id":"U1"},"team":{"id":"T1"},"channel":{"id":"D1"},
                     "message":{"ts":"1.1"},"actions":[{"value":"/approve 7","action_ts":"1800000000.№"}]}}""")).toList();

    private int sent;

    @BeforeEach
    void start() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
    }

    @Test
    void noEventHoldsUpTheNextOrCostsTheSocket() throws Exception {
        assertThat(Fuzz.run(200, mutator -> mutator.jsonOrWorse(mutator.numbered(SAMPLES)), this::outcomeOf))
                .containsExactly("passed over", "stored");

        await(() -> engine.inbox().waiting().isEmpty());
        assertThat(engine.inbox().setAside())
                .map(event -> event.failure().toString())
                .allMatch(problem -> problem.startsWith("java.lang.IllegalArgumentException: "));
    }

    @Test
    void anEventThatNoInboxCouldHoldIsPassedOverAndLogged() throws Exception {
        assertThat(outcomeOf(SAMPLES.getFirst().replace("№", "1").replace("&lt;", "x".repeat(InboxEvent.MAX_LENGTH))))
                .isEqualTo("passed over");
        assertThat(log.text()).contains("An event has at most");
    }

    @Test
    void noMarkdownMakesAMention() throws Exception {
        String sample = "**<!here>** <@U1> `<#C1>` [a](https://b.test/<!channel>) https://c.test/(d)&e.";

        assertThat(Fuzz.run(300, mutator -> mutator.text(sample), markdown -> {
                    String mrkdwn = Mrkdwn.of(markdown);
                    assertThat(mrkdwn).doesNotContainPattern("<(?!https?://)");
                    return mrkdwn.contains("<") ? "linked" : "unlinked";
                }))
                .containsExactly("linked", "unlinked");
    }

    /** Sends the frame, and then a message that must arrive. */
    private String outcomeOf(String frame) throws InterruptedException {
        int before = engine.inbox().stored().size();
        String next = "next " + ++sent;
        slack.sockets().broadcast(new String(frame.getBytes(UTF_8), UTF_8));
        slack.direct(USER).send(next);
        engine.awaitUntil(
                next,
                any -> !engine.health().isEmpty()
                        || engine.accepted().reversed().stream()
                                .anyMatch(message -> message.text().equals(next)));
        assertThat(engine.health()).isEmpty();
        return engine.inbox().stored().size() > before + 1 ? "stored" : "passed over";
    }
}
