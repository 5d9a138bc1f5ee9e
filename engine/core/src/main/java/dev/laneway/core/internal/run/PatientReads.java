package dev.laneway.core.internal.run;

import dev.laneway.core.store.StoreException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;

/**
 * Lets what a run reads on its own threads wait out a store that is away, as its commits do. Otherwise a restart of the
 * database would fail a message that has been acknowledged.
 */
final class PatientReads {
    /** A read that fails so often, with a commit passing after each time, fails for a reason of its own. */
    private static final int MAX_TRIES = 5;

    private final BooleanSupplier awaitStore;

    /** @param awaitStore blocks until the store takes a commit, and is false if the run is stopped first */
    PatientReads(BooleanSupplier awaitStore) {
        this.awaitStore = awaitStore;
    }

    /** The caller must hold no lock that another thread of the engine needs. */
    <T, X extends Exception> T read(Read<T, X> read) throws X {
        for (int tries = 1; ; tries++) {
            try {
                return read.get();
            } catch (Exception failure) {
                boolean isOfStore = failure instanceof StoreException || failure.getCause() instanceof StoreException;
                if (!isOfStore || tries == MAX_TRIES || !awaitStore.getAsBoolean()) {
                    throw failure;
                }
            }
        }
    }

    /** For a file, which a store may fetch piece by piece. */
    InputStream of(InputStream file) {
        return new FilterInputStream(file) {
            @Override
            public int read() throws IOException {
                return PatientReads.this.read(file::read);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return PatientReads.this.read(() -> file.read(into, offset, length));
            }
        };
    }

    /** Must change nothing if it fails. */
    interface Read<T, X extends Exception> {
        T get() throws X;
    }
}
