package dev.laneway.gateway.terminal;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.reader.EndOfFileException;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/**
 * JLine's editor, with the live rows as the upper lines of its prompt. One {@code readLine} lasts for the whole
 * conversation: between two of them the terminal would echo what is typed into the middle of a reply.
 */
final class Prompt implements Surface {
    private static final int MOST_LIVE_ROWS = 10;

    private final Terminal terminal;
    private final boolean styled;
    private final Editor editor;
    private @Nullable Thread input;

    Prompt(Terminal terminal, boolean styled) {
        this.terminal = terminal;
        this.styled = styled;
        editor = new Editor(terminal);
    }

    @Override
    public int columns() {
        return terminal.getColumns();
    }

    @Override
    public int liveRows() {
        return Math.clamp(terminal.getRows() / 2, 1, MOST_LIVE_ROWS);
    }

    @Override
    public void show(List<AttributedString> added, List<AttributedString> live) {
        AttributedStringBuilder prompt = new AttributedStringBuilder();
        live.forEach(row -> prompt.append(styledIfWanted(row)).append('\n'));
        prompt.append(styledIfWanted(new AttributedString(Screen.MARK, AttributedStyle.BOLD)));
        editor.show(
                added.stream()
                        .map(row -> styledIfWanted(row).toAnsi(terminal) + "\n")
                        .collect(Collectors.joining()),
                prompt.toAttributedString());
    }

    private AttributedString styledIfWanted(AttributedString row) {
        return styled ? row : new AttributedString(row.toString());
    }

    @Override
    public void remember(String text) {
        editor.remember(text);
    }

    @Override
    public void listen(Keys keys) {
        editor.bind(keys);
        input = Thread.ofPlatform().daemon().name("prompt").start(() -> {
            try {
                editor.readLine();
            } catch (EndOfFileException | UserInterruptException | IOError ended) {
                keys.endOfInput();
            }
        });
    }

    @Override
    public void stopListening() {
        if (input != null) {
            input.interrupt();
            Uninterruptibles.joinUninterruptibly(input, Duration.ofSeconds(2));
        }
    }

    @Override
    public void close() {
        stopListening();
        try {
            terminal.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
