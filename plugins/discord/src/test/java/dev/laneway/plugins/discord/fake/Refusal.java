package dev.laneway.plugins.discord.fake;

/** A request broke one of Discord's rules. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final int code;

    private Refusal(int status, int code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    static void unless(boolean holds, int status, int code, String message) {
        if (!holds) {
            throw new Refusal(status, code, message);
        }
    }

    Answer answer() {
        return Answer.error(status, code, getMessage());
    }
}
