package dev.laneway.plugins.slack.fake;

/** A call that breaks one of Slack's rules. Its message is Slack's name for the error. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Refusal(String error) {
        super(error);
    }

    static void unless(boolean isKept, String error) {
        if (!isKept) {
            throw new Refusal(error);
        }
    }
}
