package dev.laneway.testgateway;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** What a faulty plugin does instead of its work. */
@SuppressWarnings("TypeParameterUnusedInFormals")
enum Misbehaviour {
    THROWS,
    THROWS_AN_ERROR,
    THROWS_AN_UNCALLED_FOR_INTERRUPT,
    RETURNS_NULL,
    BLOCKS,
    BLOCKS_THROUGH_INTERRUPTS;

    /** In the message of whatever is thrown. No chat, model or webhook's caller may see it. */
    static final String SECRET = "hunter2";

    boolean blocks() {
        return this == BLOCKS || this == BLOCKS_THROUGH_INTERRUPTS;
    }

    /** Also throws what the calling method does not declare, as a plugin in Kotlin may. */
    <T> T act() {
        return switch (this) {
            case THROWS -> throw new IllegalStateException(SECRET);
            case THROWS_AN_ERROR -> throw new NoClassDefFoundError(SECRET);
            case THROWS_AN_UNCALLED_FOR_INTERRUPT -> undeclared(new InterruptedException(SECRET));
            case RETURNS_NULL -> null;
            case BLOCKS -> {
                try {
                    yield new CompletableFuture<T>().get();
                } catch (InterruptedException | ExecutionException ended) {
                    yield undeclared(ended);
                }
            }
            case BLOCKS_THROUGH_INTERRUPTS -> new CompletableFuture<T>().join();
        };
    }

    @SuppressWarnings("unchecked")
    private static <T, X extends Exception> T undeclared(Exception failure) throws X {
        throw (X) failure;
    }
}
