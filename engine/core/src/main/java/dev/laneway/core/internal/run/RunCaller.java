package dev.laneway.core.internal.run;

import dev.laneway.core.internal.extension.Callers;
import dev.laneway.core.message.Message;
import dev.laneway.sdk.Caller;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For whom a run acts, and in whose chat. */
final class RunCaller {
    private final Message lead;
    private final @Nullable RunCaller waitingParent;
    private final Addressee addressees;
    private final PatientReads reads;

    /** The messages that the agent has been shown, by number. */
    private final Map<Long, Message> presented = new LinkedHashMap<>();

    private volatile @Nullable Message addressee;

    /** @param waitingParent that of the run which waits for this one, if any */
    RunCaller(Message lead, @Nullable RunCaller waitingParent, Addressee addressees, PatientReads reads) {
        this.lead = lead;
        this.waitingParent = waitingParent;
        this.addressees = addressees;
        this.reads = reads;
    }

    /** The message in whose chat the run's questions and files belong. The first call may read the store. */
    Message addressee() {
        Message known = addressee;
        if (known == null) {
            known = addressees.of(lead);
            addressee = known;
        }
        return known;
    }

    /** For whom the run's tools and filters are called. */
    Caller get() {
        if (waitingParent != null) {
            return waitingParent.get();
        }
        if (reads.read(this::addressee).number() != lead.number()) {
            // Who else wrote in the run that started this subagent is not known any more, so it acts for no admin.
            Caller person = Callers.of(List.of(addressee()));
            return new Caller(
                    person.sender(), person.route(), person.session(), false, person.isGroup(), person.attributes());
        }
        synchronized (presented) {
            return Callers.of(List.copyOf(presented.values()));
        }
    }

    /** From now on, the run acts for the senders of these messages too. */
    void add(List<Message> shown) {
        synchronized (presented) {
            shown.forEach(message -> presented.put(message.number(), message));
        }
    }
}
