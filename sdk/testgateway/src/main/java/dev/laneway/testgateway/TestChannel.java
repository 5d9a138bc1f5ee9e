package dev.laneway.testgateway;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.question.Question;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A platform that takes every reply, with files and buttons. */
final class TestChannel implements FileSendingChannel, ButtonChannel {
    private final List<OutboundMessage> sent = new CopyOnWriteArrayList<>();
    private final List<Attachment> files = new CopyOnWriteArrayList<>();
    private volatile @Nullable ChannelContext context;

    Admission handle(ChannelEvent event) throws InterruptedException {
        return requireNonNull(context, "The test gateway is closed").handle(event);
    }

    List<OutboundMessage> sent() {
        return List.copyOf(sent);
    }

    List<Attachment> files() {
        return List.copyOf(files);
    }

    @Override
    public void start(ChannelContext started) {
        context = started;
    }

    @Override
    public SendResult send(OutboundMessage message) {
        sent.add(message);
        return new SendResult.Sent(message.idempotencyKey());
    }

    @Override
    public SendResult sendFile(OutboundFile outbound) throws IOException {
        Attachment file = outbound.file();
        files.add(Attachment.of(file.name(), file.mediaType(), file.bytes()));
        return new SendResult.Sent(outbound.idempotencyKey());
    }

    @Override
    public int maxButtons() {
        return Question.MAX_CHOICES + 1;
    }

    @Override
    public void stop() {
        context = null;
    }
}
