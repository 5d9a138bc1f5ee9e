package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.message.MessageState;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;

/** What the engine promises a plugin about the order of its calls, and what it survives of each. */
class PluginBoundaryTest extends Scenario {
    private final EditingChannel adapter = mock(EditingChannel.class);
    private final AgentRuntime runtime = mock(AgentRuntime.class);
    private final AtomicReference<ChannelContext> context = new AtomicReference<>();

    @BeforeEach
    void stub() throws Exception {
        doAnswer(call -> context.getAndSet(call.getArgument(0))).when(adapter).start(any());
        when(adapter.maxTextLength()).thenReturn(100);
        when(adapter.send(any())).thenReturn(new SendResult.Sent("1"));
        when(runtime.run(any())).thenReturn(RunResult.answer("hello"));
        with(builder -> builder.channel("mocked", adapter).runtime("mocked", runtime));
    }

    private void startAndWrite(String streaming) throws InterruptedException {
        start("{ agents: { defaults: { runtime: 'mocked' } }, channels: { mocked: { allowFrom: ['u'], streaming: '"
                + streaming + "' } } }");
        context.get()
                .receive(InboundMessage.direct("1", "u", Sender.of("u"))
                        .text("a")
                        .build());
        time.settle();
    }

    @Test
    void aChannelIsStoppedAfterItsLastSendAndARuntimeClosedAfterThatEvenIfTheStopThrows() throws Exception {
        doThrow(new NoClassDefFoundError()).when(adapter).stop();
        startAndWrite("off");
        laneway.close();
        InOrder order = inOrder(adapter, runtime);
        order.verify(adapter).start(any());
        order.verify(runtime).run(any());
        order.verify(adapter).send(any());
        order.verify(adapter).stop();
        order.verify(runtime).close();
    }

    @Test
    void aStartThatThrowsIsFollowedByAStopAndAnotherStart() throws Exception {
        doThrow(new IOException("no network")).doNothing().when(adapter).start(any());
        start("{ agents: { defaults: { runtime: 'mocked' } } }");
        pass(1000);
        InOrder order = inOrder(adapter);
        order.verify(adapter).start(any());
        order.verify(adapter).stop();
        order.verify(adapter).start(any());
    }

    @Test
    void aSendThatThrowsOrReturnsNothingCountsAsUnknown() throws Exception {
        when(adapter.send(any())).thenThrow(new NoSuchMethodError()).thenReturn(null);
        startAndWrite("off");
        pass(Duration.ofHours(1));
        verify(adapter, times(2)).send(any());
        assertThat(laneway.outbox().list(10)).singleElement().matches(OutboxItem::undelivered);
    }

    @Test
    void aRunThatReturnsNothingFails() throws Exception {
        when(runtime.run(any())).thenReturn(null);
        startAndWrite("off");
        assertThat(state("a")).isEqualTo(MessageState.FAILED);
    }

    @Test
    void anEditThatAlwaysThrowsCostsThePreviewAndNotTheReply() throws Exception {
        CountDownLatch previewed = new CountDownLatch(1);
        List<String> sent = new CopyOnWriteArrayList<>();
        doAnswer(call -> {
                    sent.add(call.<OutboundMessage>getArgument(0).text());
                    previewed.countDown();
                    return new SendResult.Sent("1");
                })
                .when(adapter)
                .send(any());
        when(adapter.editInterval(any())).thenThrow(new IllegalStateException());
        when(adapter.edit(any(), any())).thenThrow(new IllegalStateException());
        doAnswer(call -> {
                    call.<Turn>getArgument(0).reply().append("hel");
                    previewed.await();
                    return RunResult.answer("lo");
                })
                .when(runtime)
                .run(any());
        startAndWrite("partial");
        pass(60_000);
        assertThat(sent).containsExactly("hel", "(possible repeat)\nhello");
    }

    @Test
    void anEditIntervalThatBlocksDelaysNoRun() throws Exception {
        when(adapter.editInterval(any())).thenAnswer(call -> new LinkedBlockingQueue<Duration>().take());
        startAndWrite("block");
        pass(1000);
        assertThat(state("a")).isEqualTo(MessageState.ANSWERED);
    }
}
