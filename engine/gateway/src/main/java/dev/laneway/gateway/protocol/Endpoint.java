package dev.laneway.gateway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.SetupException;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;

/**
 * Where the gateway of a home listens, so that clients on its machine need no flags.
 *
 * <p>A file left by a killed gateway is harmless twice over. The gateway holds a lock on it, which dies with the
 * process, and an unlocked file is ignored. And its token is one that only that process accepted.
 *
 * @param url such as {@code ws://127.0.0.1:18789}
 * @param token an admin's token until the gateway stops, so read the endpoint again before each attempt to connect
 */
public record Endpoint(URI url, String token) {
    private static final String FILE = "gateway.endpoint";

    /** Past the text, since on Windows a lock keeps others from reading what it covers. */
    private static final long LOCKED_BYTE = 1 << 20;

    /**
     * Empty unless a gateway is running in this home. Threads look one at a time, since each takes the lock to test it, and
     * another would mistake that for the gateway's.
     */
    public static synchronized Optional<Endpoint> find(Path home) {
        try (FileChannel file = FileChannel.open(home.resolve(FILE), StandardOpenOption.READ)) {
            if (!isLocked(file)) {
                return Optional.empty();
            }
            List<String> lines = new String(Channels.newInputStream(file).readAllBytes(), UTF_8)
                    .lines()
                    .toList();
            return Optional.of(new Endpoint(URI.create(lines.get(0)), lines.get(1)));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw new SetupException("Cannot read " + home.resolve(FILE) + ": " + e, e);
        }
    }

    private static boolean isLocked(FileChannel file) throws IOException {
        try {
            return file.tryLock(LOCKED_BYTE, 1, true) == null;
        } catch (OverlappingFileLockException byThisProcess) {
            return true;
        }
    }

    /** Makes this the home's endpoint, readable by its owner alone, until the result is closed or the process ends. */
    public Closeable publish(Path home) throws IOException {
        Path draft = Files.createTempFile(home, FILE, null);
        FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE);
        try {
            file.write(ByteBuffer.wrap((url + "\n" + token + "\n").getBytes(UTF_8)));
            file.lock(LOCKED_BYTE, 1, false);
            Files.move(draft, home.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            file.close();
            Files.deleteIfExists(draft);
            throw e;
        }
        return () -> {
            try (file) {
                Files.deleteIfExists(home.resolve(FILE));
            }
        };
    }

    /** Without the token. */
    @Override
    public String toString() {
        return url.toString();
    }
}
