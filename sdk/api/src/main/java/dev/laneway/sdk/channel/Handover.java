package dev.laneway.sdk.channel;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps rule CHANNEL-3 for a channel that can wait with a message in hand. */
public final class Handover {
    private static final Logger LOG = LoggerFactory.getLogger(Handover.class);
    private static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]";
    private static final Pattern COMMAND =
            Pattern.compile(SPACE + "*+/([a-zA-Z]++)(?:@[\\w.-]++)?:?(?:" + SPACE + "|$)");

    private Handover() {}

    /**
     * Offers the message, with back-off, until the engine has settled it. A full engine is waited for without limit.
     * A file that cannot be fetched is not, since it would hold up everything behind it: once its download has failed
     * for 30 s, the message goes without the file, and its sender is told. A file that has arrived is not fetched
     * again. A download can say more about its failure with a {@link DownloadException}.
     *
     * @return never {@link Admission.TryLater}
     */
    public static Admission settle(ChannelContext context, InboundMessage message) throws InterruptedException {
        List<Download> files = message.attachments().stream()
                .map(file -> new Download(file, InstantSource.system()))
                .toList();
        Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
        String loggedReason = null;
        while (true) {
            Admission admission = context.receive(withoutLostFiles(message, files));
            if (!(admission instanceof Admission.TryLater(String reason))) {
                return admission;
            }
            if (!reason.equals(loggedReason)) {
                LOG.warn("Message {} is not stored yet and will be offered again: {}", message.id(), reason);
                loggedReason = reason;
            }
            backoff.pauseAtLeast(files.stream()
                    .map(Download::remainingWait)
                    .max(Comparator.naturalOrder())
                    .orElse(Duration.ZERO));
        }
    }

    /**
     * Whether the message is a command that takes no arguments, such as {@code /stop}. It carries no prompt, so it may
     * pass messages that are held up, and the engine takes it even when it is full.
     */
    public static boolean mayPass(ChannelContext context, InboundMessage message) {
        Matcher typed = COMMAND.matcher(message.text());
        return message.isAddressed()
                && message.attachments().isEmpty()
                && typed.lookingAt()
                && context.commands().stream()
                        .anyMatch(command ->
                                !command.takesArguments() && command.name().equalsIgnoreCase(typed.group(1)));
    }

    private static InboundMessage withoutLostFiles(InboundMessage message, List<Download> files) {
        InboundMessage.Builder copy = message.copyWithoutAttachments();
        for (Download file : files) {
            if (file.isLost()) {
                copy.leaveOut(file.attachment().name(), "files that cannot be downloaded");
            } else {
                copy.attachment(file.attachment());
            }
        }
        return copy.build();
    }
}
