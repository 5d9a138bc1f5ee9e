package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;

/** A recording channel that also takes files and buttons, and formats its text. */
final class RichChannel extends RecordingChannel implements FileSendingChannel, ButtonChannel {
    static final int MAX_FILE_BYTES = 1000;

    /** What the platform has, in order: each text, and each file as {@code name=content}. */
    final List<String> shown = new CopyOnWriteArrayList<>();

    final List<OutboundFile> fileTries = new CopyOnWriteArrayList<>();

    /** How the next files are answered. After an unknown result, the platform has the file. */
    final Queue<SendResult> fileScript = new ConcurrentLinkedQueue<>();

    volatile ToIntFunction<String> measure = String::length;

    RichChannel(VirtualTime time) {
        super(time);
    }

    @Override
    public SendResult send(OutboundMessage message) throws Exception {
        return note(super.send(message), message.text());
    }

    @Override
    public SendResult sendFile(OutboundFile file) throws IOException {
        fileTries.add(file);
        return note(
                requireNonNullElse(fileScript.poll(), new SendResult.Sent("")),
                file.file().name() + "=" + new String(file.file().bytes(), UTF_8));
    }

    private SendResult note(SendResult result, String what) {
        if (result instanceof SendResult.Sent || result instanceof SendResult.Unknown) {
            shown.add(what);
        }
        return result;
    }

    @Override
    public long maxFileBytes() {
        return MAX_FILE_BYTES;
    }

    @Override
    public int maxButtons() {
        return 3;
    }

    @Override
    public int formattedLength(String markdown) {
        return measure.applyAsInt(markdown);
    }
}
