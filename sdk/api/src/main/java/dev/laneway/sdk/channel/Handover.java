package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps rule CHANNEL-3 for a channel that can wait with a message in hand: see {@link #settle}. An instance is one message
 * across all its offers, for a caller that does its own waiting.
 */
public final class Handover {
    private static final Logger LOG = LoggerFactory.getLogger(Handover.class);
    private static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]";
    private static final Pattern COMMAND =
            Pattern.compile(SPACE + "*+/([a-zA-Z]++)(?:@[\\w.-]++)?:?(?:" + SPACE + "|$)");

    /** The run that waits for one of these may be the reason why its chat is held up. */
    private static final Set<String> ANSWERS = Set.of("approve", "deny", "choose");

    private final InboundMessage message;
    private final List<Download> files;
    private final List<Download> quotedFiles;

    public Handover(InboundMessage message, InstantSource clock) {
        this.message = message;
        files = downloads(message.attachments(), clock);
        quotedFiles =
                downloads(message.quote().map(InboundMessage.Quote::attachments).orElse(List.of()), clock);
    }

    /**
     * Offers the message, with back-off, until the engine has settled it. A full engine is waited for without limit.
     * A file that cannot be fetched is not, since it would hold up everything behind it: once its download has failed
     * for 30 s, the message goes without the file, and its sender is told. A file that has arrived is not fetched
     * again. A download can say more about its failure with a {@link DownloadException}.
     *
     * @return never {@link Admission.TryLater}
     */
    public static Admission settle(ChannelContext context, InboundMessage message) throws InterruptedException {
        Handover handover = new Handover(message, InstantSource.system());
        Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));
        String loggedReason = null;
        while (true) {
            Admission admission = context.receive(handover.nextOffer());
            if (!(admission instanceof Admission.TryLater(String reason))) {
                return admission;
            }
            if (!reason.equals(loggedReason)) {
                LOG.warn("Message {} is not stored yet and will be offered again: {}", message.id(), reason);
                loggedReason = reason;
            }
            backoff.pauseAtLeast(handover.remainingWait());
        }
    }

    /**
     * Whether the message is a command that takes no arguments, such as {@code /stop}, or the answer to a question. It
     * carries no prompt, so it may pass messages that are held up, and the engine takes it even when it is full.
     */
    public static boolean mayPass(ChannelContext context, InboundMessage message) {
        Matcher typed = COMMAND.matcher(message.text());
        return message.isAddressed()
                && message.attachments().isEmpty()
                && message.forwardedFrom().isEmpty()
                && typed.lookingAt()
                && context.commands().stream()
                        .anyMatch(command -> command.name().equalsIgnoreCase(typed.group(1))
                                && (!command.takesArguments() || ANSWERS.contains(command.name())));
    }

    /** The message, without the files that have been given up on. */
    public InboundMessage nextOffer() {
        InboundMessage.Builder copy = message.copyWithoutAttachments();
        remaining(files, copy).forEach(copy::attachment);
        message.quote()
                .ifPresent(quote -> copy.quote(new InboundMessage.Quote(
                        quote.senderName(), quote.text(), quote.id(), remaining(quotedFiles, copy))));
        return copy.build();
    }

    /** What is left of the longest pause that the platform asked for before a file is fetched again. */
    public Duration remainingWait() {
        return all().map(Download::remainingWait).max(Comparator.naturalOrder()).orElse(Duration.ZERO);
    }

    /** Leaves the files that have not arrived out of later offers. False if there are none. */
    public boolean giveUpMissingFiles() {
        List<Download> missing = all().filter(Download::isMissing).toList();
        missing.forEach(Download::giveUp);
        return !missing.isEmpty();
    }

    private Stream<Download> all() {
        return Stream.concat(files.stream(), quotedFiles.stream());
    }

    private static List<Download> downloads(List<Attachment> files, InstantSource clock) {
        return files.stream().map(file -> new Download(file, clock)).toList();
    }

    private static List<Attachment> remaining(List<Download> files, InboundMessage.Builder toldOfLosses) {
        List<Attachment> remaining = new ArrayList<>();
        for (Download file : files) {
            if (file.isLost()) {
                toldOfLosses.leaveOut(file.attachment().name(), "files that cannot be downloaded");
            } else {
                remaining.add(file.attachment());
            }
        }
        return remaining;
    }
}
