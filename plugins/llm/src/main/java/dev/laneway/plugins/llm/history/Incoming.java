package dev.laneway.plugins.llm.history;

import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/**
 * A message with its attachments read, not yet in the history. Its date and its sender are part of its own text: in the
 * system prompt they would change the cached prefix, and give a name that anybody can choose the operator's voice.
 */
public final class Incoming {
    private static final DateTimeFormatter DATE_LINE =
            DateTimeFormatter.ofPattern("'['EEEE uuuu-MM-dd HH:mm VV']'", Locale.ENGLISH);

    private final String id;
    private final String turn;
    private final String text;
    private final Attachments content;

    private Incoming(String id, String turn, String text, Attachments content) {
        this.id = id;
        this.turn = turn;
        this.text = text;
        this.content = content;
    }

    static Incoming of(TurnMessage message, String turn, int pdfTokens) throws InterruptedException {
        Attachments content = new Attachments(pdfTokens);
        // The label stands before the files too, if there is no text.
        content.addText(message.text().isBlank() ? "" : message.labelledPrompt());
        content.addAll(message.attachments());
        String labelled = message.text().isBlank()
                ? (message.labelledPrompt().strip() + " " + content.text()).stripLeading()
                : content.text();
        return new Incoming(
                message.id(),
                turn,
                DATE_LINE.format(message.sentAt().orElseGet(Instant::now).atZone(ZoneId.systemDefault())) + "\n"
                        + labelled,
                content);
    }

    public static int tokens(List<Incoming> messages) {
        return messages.stream()
                .mapToInt(message -> Entry.FRAMING_TOKENS
                        + Tokens.estimate(message.text)
                        + message.content.pictureCount() * Entry.IMAGE_TOKENS)
                .sum();
    }

    /** Stores its images, and returns the entry that refers to them. */
    Entry.Input entry(Images images) {
        return new Entry.Input(id, turn, text, content.storeIn(images));
    }
}
