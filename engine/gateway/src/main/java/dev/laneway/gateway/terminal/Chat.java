package dev.laneway.gateway.terminal;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.Laneway;
import dev.laneway.gateway.console.Logging;
import dev.laneway.gateway.terminal.Message.State;
import dev.laneway.sdk.SetupException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** One chat, from the first line to the exit code. */
final class Chat {
    private static final Set<String> EXIT_COMMANDS = Set.of("/exit", "/quit");

    /** How far piped input is read ahead of the gateway's acknowledgements. */
    private static final int READ_AHEAD = 64;

    private final Host host;
    private final String session;
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private volatile CompletableFuture<Void> lastSent = CompletableFuture.completedFuture(null);

    /** Why a chat ends. The codes are those that a shell gives for the signals. */
    enum Ending {
        DONE(0, Duration.ZERO),
        HUNG_UP(129, Duration.ZERO),
        INTERRUPTED(130, Duration.ZERO),
        TERMINATED(143, Laneway.STOP_GRACE);

        final int exitCode;
        final Duration grace;

        Ending(int exitCode, Duration grace) {
            this.exitCode = exitCode;
            this.grace = grace;
        }
    }

    Chat(Host host, String session) {
        this.host = host;
        this.session = session;
    }

    /** Returns false if the chat was already ending. */
    boolean end(Ending why) {
        return ending.complete(why);
    }

    int onScreen(Surface surface) {
        Screen screen = new Screen(surface, host.name());
        Conversation conversation = new Conversation(host, Redial.FOR_EVER, session, screen);
        try (conversation;
                Logging.Diversion ignored = Logging.divertTo(conversation::note)) {
            begin(conversation);
            surface.listen(new Keys(conversation));
            return leave(conversation, surface::stopListening).exitCode;
        } finally {
            noteWhatIsOpen(conversation, screen);
        }
    }

    int throughPipes(InputStream in, PrintWriter out, PrintWriter err) {
        Pipes pipes = new Pipes(out, err);
        Conversation conversation = new Conversation(host, Redial.FOR_A_MINUTE, session, pipes);
        Ending why;
        try (conversation) {
            begin(conversation);
            Thread.ofPlatform().daemon().name("input").start(() -> feed(in, conversation));
            why = leave(conversation, () -> {});
        } finally {
            noteWhatIsOpen(conversation, pipes);
        }
        return why == Ending.DONE && pipes.hasFailed() ? 1 : why.exitCode;
    }

    private void begin(Conversation conversation) {
        host.start(conversation.sessionKey());
        conversation.start();
        var unused = conversation.finished().whenComplete((done, failure) -> {
            if (failure == null) {
                end(Ending.DONE);
            } else {
                ending.completeExceptionally(failure);
            }
        });
    }

    private void feed(InputStream in, Conversation conversation) {
        Deque<CompletableFuture<Void>> ahead = new ArrayDeque<>();
        try {
            Lines.of(in).takeWhile(line -> !isExit(line) && !ending.isDone()).forEach(line -> {
                ahead.add(conversation.send(line));
                if (ahead.size() > READ_AHEAD) {
                    ahead.remove().join();
                }
            });
            conversation.endInput();
        } catch (UncheckedIOException e) {
            ending.completeExceptionally(new SetupException(
                    "Cannot read standard input: "
                            + requireNonNull(e.getCause()).getMessage(),
                    e));
        }
    }

    private Ending leave(Conversation conversation, Runnable stopInput) {
        Ending why;
        try {
            why = ending.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            stopInput.run();
        }
        // A message that was entered just before Ctrl-D is meant to be kept.
        lastSent.completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
        if (host.stopsWithUs() && !why.grace.isZero() && conversation.isBusy()) {
            conversation.note("Stopping. A live run has " + why.grace.toSeconds() + " s to end.");
        }
        host.stop(why.grace);
        return why;
    }

    private void noteWhatIsOpen(Conversation conversation, View view) {
        List<Message> open = conversation.open();
        long unsent = open.stream()
                .filter(message -> message.state() == State.SENDING)
                .count();
        long kept = open.size() - unsent;
        if (kept > 0) {
            view.note(count(kept) + " not answered yet, and "
                    + (host.stopsWithUs() ? "kept for the next start." : "left with the gateway."));
        }
        if (unsent > 0) {
            view.note(count(unsent) + " not acknowledged, and may not have reached the gateway.");
        }
        view.refresh(List.of(), true);
    }

    private static String count(long messages) {
        return messages == 1 ? "1 message is" : messages + " messages are";
    }

    private static boolean isExit(String line) {
        return EXIT_COMMANDS.contains(line.strip().toLowerCase(Locale.ROOT));
    }

    private final class Keys implements Surface.Keys {
        private final Conversation conversation;

        Keys(Conversation conversation) {
            this.conversation = conversation;
        }

        @Override
        public void entered(String text) {
            if (isExit(text)) {
                end(Ending.DONE);
            } else {
                lastSent = conversation.send(text);
            }
        }

        @Override
        public void escape() {
            conversation.stop();
        }

        @Override
        public void interrupt() {
            if (conversation.isBusy()) {
                conversation.stop();
            } else {
                end(Ending.DONE);
            }
        }

        @Override
        public void endOfInput() {
            end(Ending.DONE);
        }

        @Override
        public void resized() {
            conversation.redraw();
        }
    }
}
