package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.model.Listener;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;

/** Writes a model's stream to the reply, so that a repeated request takes back its own text and nothing else. */
final class Draft implements Listener {
    private static final String PARAGRAPH = "\n\n";
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

    private final Turn turn;
    private final Runnable beforeText;
    private final StringBuilder kept = new StringBuilder();
    private final StringBuilder shown = new StringBuilder();
    private final StringBuilder modelText = new StringBuilder();
    private String preface = "";
    private boolean endsWithFile;
    private long nextProgress = System.nanoTime();

    Draft(Turn turn, Runnable beforeText) {
        this.turn = turn;
        this.beforeText = beforeText;
    }

    @Override
    public void text(String delta) {
        if (modelText.isEmpty()) {
            beforeText.run();
            if (!preface.isEmpty()) {
                addRemark(preface);
            }
            beginParagraph();
        }
        modelText.append(delta);
        show(delta);
    }

    @Override
    public void working(String status) {
        long now = System.nanoTime();
        if (now - nextProgress >= 0) {
            nextProgress = now + PROGRESS_INTERVAL.toNanos();
            turn.progress(status);
        }
    }

    @Override
    public void restart() {
        if (!shown.isEmpty()) {
            turn.reply().replace(kept.toString());
        }
        shown.setLength(0);
        modelText.setLength(0);
    }

    @Override
    public void used(long inputTokens, long outputTokens) {
        turn.reportTokens(inputTokens, outputTokens);
    }

    /** What the current model call has written. */
    String modelText() {
        return modelText.toString();
    }

    /** Whether the part of the reply that is being written shows anything. */
    boolean hasText() {
        return !kept.toString().isBlank();
    }

    /** Tells the reader something ahead of the model's next words, if any come. */
    void prefaceWith(String remark) {
        preface = remark;
    }

    /** Tells the reader something that the model did not write. */
    void addRemark(String remark) {
        beginParagraph();
        show("(" + remark + ")");
    }

    /** The current model call has succeeded, so its text stays. */
    void keep() {
        if (!modelText.isEmpty()) {
            preface = "";
        }
        kept.append(shown);
        shown.setLength(0);
        modelText.setLength(0);
    }

    /** The engine has closed the text so far, which can no longer be replaced. */
    void beginPart() {
        kept.setLength(0);
        goOn();
    }

    /** A tool's question sends the text before it, which a repeated request must then not write again. */
    void forgetIfSent() {
        if (turn.reply().isEmpty()) {
            kept.setLength(0);
        }
    }

    /** The text so far has been sent, and a file after it. */
    void sentWithFile() {
        beginPart();
        endsWithFile = true;
    }

    /** The model has more to do, so a file that it has sent is not its whole answer. */
    void goOn() {
        endsWithFile = false;
    }

    /** Whether the newest round of calls has sent a file, after which the model need not add any words. */
    boolean endsWithFile() {
        return endsWithFile;
    }

    private void beginParagraph() {
        if (!kept.isEmpty() || !shown.isEmpty()) {
            show(PARAGRAPH);
        }
    }

    private void show(String text) {
        shown.append(text);
        turn.reply().append(text);
    }
}
