package dev.laneway.testkit;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps what a run writes. A confirmed steer closes a part of the draft, which can then no longer be replaced. */
final class RecordedReply implements Reply {
    private final Lease lease;
    private final FakeConversation conversation;
    private final List<String> sent = new ArrayList<>();
    private final List<Attachment> files = new ArrayList<>();
    private final List<String> closedParts = new ArrayList<>();
    private final StringBuilder openPart = new StringBuilder();

    RecordedReply(Lease lease, FakeConversation conversation) {
        this.lease = lease;
        this.conversation = conversation;
    }

    @Override
    public void append(String text) {
        requireNonNull(text, "text");
        lease.write("reply().append", () -> openPart.append(text));
    }

    @Override
    public void replace(String text) {
        lease.write("reply().replace", () -> openPart.replace(0, openPart.length(), text));
    }

    @Override
    public boolean isEmpty() {
        return lease.monitor.read(openPart::isEmpty);
    }

    @Override
    public void sendFile(Attachment file) throws IOException, InterruptedException {
        Monitor.checkInterrupt();
        byte[] bytes;
        try (InputStream content = file.open()) {
            bytes = content.readNBytes(Attachment.MAX_BYTES + 1);
        }
        if (bytes.length == 0 || bytes.length > Attachment.MAX_BYTES) {
            throw new IOException(file.name()
                    + (bytes.length == 0 ? " is empty" : " is over " + (Attachment.MAX_BYTES >> 20) + " MiB"));
        }
        lease.write("reply().sendFile", () -> {
            deliver();
            files.add(Attachment.of(file.name(), file.mediaType(), bytes));
        });
        if (!lease.isHeld()) {
            throw new InterruptedException("The run is over");
        }
    }

    @Override
    public void send() throws InterruptedException {
        Monitor.checkInterrupt();
        deliver();
    }

    void deliver() {
        lease.write("reply().send", () -> {
            closePart();
            if (!closedParts.isEmpty()) {
                sent.add(draft());
                closedParts.clear();
            }
        });
    }

    /** Commits the conversation too, as a sent message and a confirmed steer both do. */
    void closePart() {
        lease.monitor.change(() -> {
            if (!openPart.toString().isBlank()) {
                closedParts.add(openPart.toString());
            }
            openPart.setLength(0);
            conversation.commit();
        });
    }

    String draft() {
        return lease.monitor.read(() -> Stream.concat(closedParts.stream(), Stream.of(openPart.toString()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n")));
    }

    List<Attachment> files() {
        return lease.monitor.read(() -> List.copyOf(files));
    }

    List<String> sent() {
        return lease.monitor.read(() -> List.copyOf(sent));
    }
}
