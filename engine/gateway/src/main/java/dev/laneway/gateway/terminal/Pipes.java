package dev.laneway.gateway.terminal;

import dev.laneway.gateway.terminal.Message.State;
import dev.laneway.sdk.SetupException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** The conversation as a script sees it: whole replies on one stream, and everything else on the other. */
final class Pipes implements View {
    private static final int EXCERPT_COLUMNS = 60;

    private final PrintWriter out;
    private final PrintWriter err;
    private String lastFailure = "";
    private int inRuns;
    private volatile boolean failed;

    Pipes(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** Whether a message has failed or was not stored, or a file could not be saved. */
    boolean hasFailed() {
        return failed;
    }

    @Override
    public int pastWanted() {
        return 0;
    }

    @Override
    public boolean showsWaiting() {
        return false;
    }

    @Override
    public void opened(String session, String mode) {}

    @Override
    public void changed(Message message) {
        switch (message.state()) {
            case SENDING, STEERING -> {}
            case ANSWERED -> {
                if (message.gotNothing()) {
                    report(message, message.reason());
                }
            }
            case WAITING -> {
                // Every message waits for an instant, even on an idle session.
                if (inRuns > 0 || message.deferred() || message.position() != 1) {
                    report(message, message.progress());
                }
            }
            case RUNNING -> {
                inRuns++;
                report(message, message.progress());
            }
            case SUMMARIZED, DROPPED, REJECTED, SUPERSEDED, CANCELLED -> report(message, message.progress());
            case FAILED, REFUSED -> {
                failed = true;
                boolean repeated =
                        message.state() == State.FAILED && message.progress().equals(lastFailure);
                lastFailure = message.progress();
                report(message, repeated ? "failed for the same reason" : lastFailure);
            }
        }
    }

    private void report(Message message, String progress) {
        note("[" + message.signed(progress) + "] " + Rows.excerpt(message.text(), EXCERPT_COLUMNS));
    }

    @Override
    public void writing(String run, String text) {}

    @Override
    public void written(String run, String text, boolean complete) {
        inRuns = 0;
        if (complete) {
            print(text);
        }
    }

    @Override
    public void commandAnswered(String text) {
        print(text);
    }

    private void print(String reply) {
        if (!reply.isBlank()) {
            out.println(Rows.printable(reply.stripTrailing()));
            if (out.checkError()) {
                throw new SetupException("Standard output is closed. The replies stay in the session's history.");
            }
        }
    }

    @Override
    public void asked(Question question) {
        note(question.heading());
        question.details().lines().forEach(line -> note(Screen.DETAIL + line));
        question.ending().forEach(this::note);
    }

    @Override
    public void closed(Question question, String outcome) {
        note("[question " + question.id() + "] " + outcome);
    }

    @Override
    public void fileSaved(Path file) {
        note("[file] " + file);
    }

    @Override
    public void fileNotSaved(String name, String why) {
        failed = true;
        note("[file not saved] " + Rows.excerpt(name, EXCERPT_COLUMNS) + ": " + why);
    }

    @Override
    public void toolStarted(String name) {
        note("[tool] " + Rows.excerpt(name, EXCERPT_COLUMNS));
    }

    @Override
    public void toolEnded(String name) {}

    @Override
    public void status(String words) {
        if (!words.isBlank()) {
            note("[status] " + Rows.excerpt(words, 200));
        }
    }

    @Override
    public void note(String text) {
        err.println(Rows.printable(text));
        err.flush();
    }

    @Override
    public void refresh(List<Message> open, boolean connected) {}
}
