package dev.laneway.plugins.llm.mcp;

/** A tool cannot be offered to a model. The message is a clause that says why. */
final class UnusableTool extends Exception {
    private static final long serialVersionUID = 1;

    UnusableTool(String reason) {
        super(reason);
    }
}
