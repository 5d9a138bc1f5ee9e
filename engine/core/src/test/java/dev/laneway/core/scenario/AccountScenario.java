package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.cluster.InProcessCluster;
import dev.laneway.core.internal.remote.Units;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;

/** Two nodes with the account {@code chat}. It begins on {@code b}, so everything crosses to the shard on {@code a}. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class AccountScenario extends NodesScenario {
    static final String ACCOUNT = Units.ofChannel("chat");
    static final String OPEN = "allowFrom: ['*'], admins: ['admin']";

    final PushingChannel botA = new PushingChannel(time);
    final PushingChannel botB = new PushingChannel(time);
    private int received;

    /** @param settings of the channel */
    void startWith(String settings) {
        a = node(
                "a", config(settings), builder -> builder.runtime(onA.runtime()).channel("chat", botA));
        b = node(
                "b", config(settings), builder -> builder.runtime(onB.runtime()).channel("chat", botB));
        moveAccountTo("b");
        botA.lifecycle.clear();
    }

    static String config(String settings) {
        return "{ messages: { queue: { mode: 'followup', debounceMs: 0 } }, channels: { chat: { " + settings + " } } }";
    }

    void moveAccountTo(String node) {
        cluster.move(ACCOUNT, node);
        assertThat(cluster.homeOf(ACCOUNT)).contains(node);
    }

    @CanIgnoreReturnValue
    CompletableFuture<Admission> write(RecordingChannel bot, String sender, String text) {
        InboundMessage message = InboundMessage.direct("m" + ++received, sender, Sender.of(sender))
                .text(text)
                .build();
        return begin(() -> bot.receive(message));
    }

    /** Starts a run on {@code a} with a message that came to {@code b}. */
    HeldRun run(String sender, String text) {
        write(botB, sender, text);
        return onA.of(text);
    }

    static void say(HeldRun run, String text) {
        run.act(turn -> {
            turn.reply().append(text);
            turn.reply().send();
        });
    }

    /** For what may wait for virtual time. */
    <T> CompletableFuture<T> begin(Callable<T> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        time.startVirtual("A caller", () -> {
            try {
                result.complete(call.call());
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        });
        time.settle();
        return result;
    }

    void loseCalls() {
        time.settle();
        cluster.fates(() -> InProcessCluster.Fate.REQUEST_LOST);
    }

    void deliverCalls() {
        cluster.fates(() -> InProcessCluster.Fate.DELIVERED);
    }
}
