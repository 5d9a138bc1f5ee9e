package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.channel.InboxEvent;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Polling sorts, stores and reads an update with the same code as the webhook. */
class UpdateFuzzTest extends TelegramFixture {
    private static final String HEAD = """
            "message_id":№,"date":1800000000,"from":{"id":7,"is_bot":false,"first_name":"Ana","username":"ana"},""";
    private static final String DIRECT = HEAD + "\"chat\":{\"id\":7,\"type\":\"private\"}";
    private static final List<String> SAMPLES =
            """
            {"update_id":№,"message":{DIRECT,"text":"/queue see this","entities":[{"type":"text_link","offset":7,"length":3,"url":"a.test"}]}}
            {"update_id":№,"message":{HEAD"chat":{"id":-5,"type":"supergroup","title":"Team"},"is_topic_message":true,"message_thread_id":4,"text":"@laneway_bot hi","entities":[{"type":"mention","offset":0,"length":12}],"reply_to_message":{DIRECT,"text":"before"}}}
            {"update_id":№,"message":{DIRECT,"caption":"look","media_group_id":"9","photo":[{"file_id":"f","width":9,"height":9,"file_size":81}],"forward_origin":{"type":"hidden_user","date":1,"sender_user_name":"Ben"}}}
            {"update_id":№,"message":{DIRECT,"text":"this","quote":{"text":"that","position":0},"external_reply":{"origin":{"type":"user","date":1,"sender_user":{"id":8}},"document":{"file_id":"f","file_name":"a.pdf"}}}}
            {"update_id":№,"edited_message":{DIRECT,"text":"at 6"}}
            {"update_id":№,"message":{HEAD"chat":{"id":-6,"type":"group"},"migrate_to_chat_id":-1006}}
            {"update_id":№,"callback_query":{"id":"№","from":{"id":7,"first_name":"Ana"},"data":"/approve 7","message":{DIRECT}}}""".replace("DIRECT", DIRECT).replace("HEAD", HEAD).lines().toList();

    @BeforeEach
    void start() throws Exception {
        channel = channelWithWebhook(telegram, WEBHOOK);
        engine.start(channel);
    }

    @Test
    void anUpdateIsReadRefusedOrSetAsideInPlainWords() throws Exception {
        assertThat(Fuzz.run(400, mutator -> mutator.jsonOrWorse(mutator.numbered(SAMPLES)), this::statusOf))
                .containsExactly("200", "400");

        assertThat(engine.accepted()).isNotEmpty();
        assertThat(engine.inbox().setAside())
                .map(event -> event.failure().toString())
                .allMatch(problem -> problem.startsWith("java.lang.IllegalArgumentException: "));
    }

    @Test
    void anUpdateThatNoInboxCouldHoldIsPassedOverAndLogged() throws Exception {
        String update = "{\"update_id\":1,\"message\":{" + DIRECT.replace("№", "1") + ",\"text\":\"%s\"}}";

        assertThat(statusOf(update.formatted("x".repeat(InboxEvent.MAX_LENGTH))))
                .isEqualTo("200");

        assertThat(engine.accepted()).isEmpty();
        assertThat(log.text()).contains("An event has at most");
    }

    private String statusOf(String body) throws Exception {
        int status = channel.handle(request(telegram.webhookHeaders(), body)).status();
        engine.awaitUntil("an empty inbox", any -> engine.inbox().waiting().isEmpty());
        return Integer.toString(status);
    }
}
