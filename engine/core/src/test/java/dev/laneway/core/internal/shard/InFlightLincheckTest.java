package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.sdk.Attachment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jetbrains.lincheck.datastructures.Operation;

/** Two submissions never both get the last of an owner's room. */
public final class InFlightLincheckTest extends LincheckTest {
    private static final Submission LARGE = Submission.to("session", "a file")
            .attachments(List.of(Attachment.of("file", "text/plain", new byte[1])))
            .build();

    private final InFlight inFlight = new InFlight();
    private final Runnable leave;

    /** Leaves room for one more. */
    public InFlightLincheckTest() {
        List<Runnable> entered = Stream.generate(() -> inFlight.enter(LARGE))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        entered.getFirst().run();
        leave = entered.getLast();
    }

    @Operation
    public boolean enter() {
        return inFlight.enter(LARGE).isPresent();
    }

    @Operation
    public void leave() {
        leave.run();
    }
}
