package dev.laneway.core.internal.extension;

/** A plugin did what the SDK rules out. The message is the engine's own, so it holds nobody's text. */
final class BrokenRule extends Exception {
    private static final long serialVersionUID = 1;

    BrokenRule(String problem) {
        super(problem, null, false, false);
    }
}
