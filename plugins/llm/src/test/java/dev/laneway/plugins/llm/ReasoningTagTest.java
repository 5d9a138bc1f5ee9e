package dev.laneway.plugins.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reasoning that a model writes between tags is never shown, not even for a moment. */
class ReasoningTagTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<String> written = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>private</think>Hi",
                "<thinking>private</thinking>\n\nHi",
                "\n<thought>private</thought> Hi",
                "<reasoning>private\n```\nprivate</reasoning>Hi",
                "<THINK>private</THINK>Hi",
                "<think>private < private </thi private</think>Hi",
                "<think>private</think><think>private</think>Hi",
                "Hi<think>private</think>",
                "Hi\n<think>private, and never closed"
            })
    void onlyTheAnswerIsEverWrittenHoweverTheStreamIsSplit(String answer) throws Exception {
        for (int size : List.of(1, 3, answer.length())) {
            assertThat(answerInPieces(answer, size).strip()).isEqualTo("Hi");
        }
        assertThat(String.join("", written)).contains("Hi").doesNotContain("<", "private");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Models write `<think>` first and `</think>` last.",
                "Like this:\n```xml\n<think>plan</think>\n```\nThat is all.",
                "Like this:\n~~~\n<think>plan</think>\n~~~",
                "Use `` `<think>` `` for it.",
                "If a < b, use <b>bold</b> or <thinker>.",
                "It ends with <thi"
            })
    void aTagInCodeAndOtherMarkupStays(String answer) throws Exception {
        for (int size : List.of(1, 3, answer.length())) {
            assertThat(answerInPieces(answer, size)).isEqualTo(answer);
        }
    }

    @ParameterizedTest
    @EnumSource
    void tagsAreTakenOutInEveryDialect(Protocol protocol) throws Exception {
        rig.use(protocol);

        assertThat(answerInPieces("<think>private</think>Hi", 4)).isEqualTo("Hi");
    }

    private String answerInPieces(String answer, int size) throws Exception {
        rig.script(exchange -> {
            for (int from = 0; from < answer.length(); from += size) {
                exchange.stream(answer.substring(from, Math.min(answer.length(), from + size)));
            }
            exchange.finish();
        });
        FakeTurn turn = rig.turn("hello").build();
        return turn.start(started -> rig.runtime().run(watched(started), turn.inbox()))
                .awaitAnswer();
    }

    /** The same turn, but every text that it writes to its draft is noted, also one that it takes back. */
    private Turn watched(Turn turn) {
        Reply reply = new Reply() {
            @Override
            public void append(String text) {
                written.add(text);
                turn.reply().append(text);
            }

            @Override
            public void sendFile(Attachment file) throws IOException, InterruptedException {
                turn.reply().sendFile(file);
            }

            @Override
            public void replace(String text) {
                written.add(text);
                turn.reply().replace(text);
            }

            @Override
            public boolean isEmpty() {
                return turn.reply().isEmpty();
            }

            @Override
            public void send() throws InterruptedException {
                turn.reply().send();
            }
        };
        return Intercepted.of(Turn.class, turn, "reply", original -> reply);
    }
}
