package dev.laneway.gateway.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.gateway.console.SystemConsole;
import dev.laneway.gateway.terminal.Chat.Ending;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Signals;

/** Runs a chat on whatever this process's streams are connected to. */
final class StandardStreams {
    private StandardStreams() {}

    static int run(Chat chat) {
        Optional<Surface> surface = surface();
        endOn("HUP", chat, Ending.HUNG_UP);
        endOn("INT", chat, Ending.INTERRUPTED);
        endOn("TERM", chat, Ending.TERMINATED);
        if (surface.isEmpty()) {
            return chat.throughPipes(System.in, writer(FileDescriptor.out), writer(FileDescriptor.err));
        }
        try (Surface opened = surface.get()) {
            return chat.onScreen(opened);
        }
    }

    /** A shutdown hook would race with JLine's. A second signal does not wait for the grace period. */
    private static void endOn(String signal, Chat chat, Ending ending) {
        Signals.register(signal, () -> {
            if (!chat.end(ending)) {
                System.exit(ending.exitCode);
            }
        });
    }

    private static Optional<Surface> surface() {
        if (SystemConsole.find().isEmpty()) {
            return Optional.empty();
        }
        Surface dumb = new DumbTerminal(System.in, writer(FileDescriptor.out));
        if (variable("TERM").isEmpty() || variable("TERM").startsWith(Terminal.TYPE_DUMB)) {
            return Optional.of(dumb);
        }
        // Otherwise Ctrl-C arrives twice, as a signal and as a key.
        System.setProperty(TerminalBuilder.PROP_SOFTWARE_SIGNALS, "false");
        try {
            Terminal terminal = TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .dumb(false)
                    .encoding(UTF_8)
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .graphemeCluster(false)
                    .build();
            if (terminal.getColumns() > 0) {
                return Optional.of(new Prompt(terminal, variable("NO_COLOR").isEmpty()));
            }
            terminal.close();
            return Optional.of(dumb);
        } catch (IOException | IllegalStateException notATerminal) {
            return Optional.empty();
        }
    }

    private static String variable(String name) {
        return System.getenv().getOrDefault(name, "");
    }

    /** Not {@code System.out}, which hides that the reader of a pipe has gone. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }
}
