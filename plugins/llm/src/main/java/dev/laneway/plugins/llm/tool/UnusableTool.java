package dev.laneway.plugins.llm.tool;

/** A tool cannot be offered to a model. The message is a clause that says why. */
public final class UnusableTool extends Exception {
    private static final long serialVersionUID = 1;

    public UnusableTool(String reason) {
        super(reason);
    }
}
