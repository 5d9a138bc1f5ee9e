package dev.laneway.core.internal.inbox;

import dev.laneway.core.lincheck.LincheckTest;
import java.io.IOException;
import java.util.Map;
import org.jetbrains.lincheck.datastructures.Operation;

/** Two requests never both get the last of a chat's room. */
public final class RoomLincheckTest extends LincheckTest {
    private static final Size HALF_OF_A_CHAT = new Size(1000, 1);

    private final Room room = new Room();

    @Operation
    public boolean reserve() {
        try {
            room.reserve(Map.of("chat", HALF_OF_A_CHAT), chat -> false);
            return true;
        } catch (IOException full) {
            return false;
        }
    }

    @Operation
    public void release() {
        room.release("chat", HALF_OF_A_CHAT);
    }
}
