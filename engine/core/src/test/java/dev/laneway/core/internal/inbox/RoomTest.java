package dev.laneway.core.internal.inbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each share of an inbox, filled exactly and then asked for one more event or byte. */
class RoomTest {
    private static final int MEBIBYTE = 1 << 20;

    private final Room room = new Room();

    @ParameterizedTest
    @CsvSource({"2000, 0, 100, 0", "1, 32, 1, 2"})
    void eachShareHoldsWhatTheManualSays(int events, long mebibytes, int reservedEvents, long reservedMebibytes)
            throws IOException {
        Size ofAChat = new Size(events, mebibytes * MEBIBYTE);
        Size reserved = new Size(reservedEvents, reservedMebibytes * MEBIBYTE);
        boolean countsBytes = mebibytes > 0;

        reserve("stranger0", ofAChat);
        assertIsFullFor("stranger0");
        for (int chat = 1; chat < (countsBytes ? 128 / 32 : 10_000 / 2000); chat++) {
            reserve("stranger" + chat, ofAChat);
        }
        assertIsFullFor("another stranger");

        reserve("known0", reserved);
        assertIsFullFor("known0");
        for (int chat = 1; chat < (countsBytes ? 128 / 2 : 10_000 / 100); chat++) {
            reserve("known" + chat, reserved);
        }
        assertIsFullFor("known too");
    }

    private void reserve(String chat, Size size) throws IOException {
        room.reserve(Map.of(chat, size), name -> name.startsWith("known"));
    }

    private void assertIsFullFor(String chat) {
        assertThatThrownBy(() -> reserve(chat, new Size(1, 1))).as(chat).isInstanceOf(IOException.class);
    }
}
