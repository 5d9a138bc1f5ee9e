package dev.laneway.core.internal.session;

import com.google.common.hash.Hashing;

/** Stands for a key in eight bytes, where a million keys of any length may have to be told apart. */
final class Fingerprints {
    private Fingerprints() {}

    static long of(String key) {
        return Hashing.sipHash24().hashUnencodedChars(key).asLong();
    }
}
