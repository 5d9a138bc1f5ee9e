package dev.laneway.plugins.whatsapp.fake;

/** A request broke one of Meta's rules. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String rule) {
        super(rule);
    }

    static void require(boolean kept, String rule) {
        if (!kept) {
            throw new Refusal(rule);
        }
    }
}
