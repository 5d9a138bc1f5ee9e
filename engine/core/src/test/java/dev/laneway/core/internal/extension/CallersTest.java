package dev.laneway.core.internal.extension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CallersTest {
    private static final Message ADMINS = message("boss", true);

    private static Message message(String sender, boolean admin) {
        return new Message(
                1,
                "m",
                "s",
                new Origin(
                        Route.of("chat", "room"), Sender.of(sender), TurnMessage.Role.USER, Set.of(sender), true, true),
                new Content(
                        MessageText.of("hi"), List.of(), new Details(admin, 0, Map.of("of", sender), null, List.of())),
                new Handling(Mode.STEER, 0, List.of(), null),
                0);
    }

    private static Message ofEngine(long number) {
        return new Message(
                number, "e", "s", ADMINS.origin().byEngineFor(Set.of()), Content.of("note"), ADMINS.handling(), 0);
    }

    @Test
    void theCallerIsTheFirstPerson() {
        assertThat(Callers.of(List.of(ofEngine(2), ADMINS)))
                .isEqualTo(new Caller(Sender.of("boss"), ADMINS.route(), "s", true, true, Map.of("of", "boss")));
    }

    @Test
    void nobodyBorrowsAnAdminsRights() {
        assertThat(List.of(List.of(ADMINS, message("ana", false)), List.of(ofEngine(-2), ADMINS), List.of(ofEngine(2))))
                .noneMatch(messages -> Callers.of(messages).isAdmin());
    }
}
