package dev.laneway.testkit;

import dev.laneway.sdk.runtime.Activity;
import dev.laneway.testkit.FakeTurn.Call;
import dev.laneway.testkit.FakeTurn.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Keeps what a run reports of its work: its model and tool calls, its progress and its tokens. */
final class RecordedReports {
    private final Lease lease;
    private final List<Call> calls = new ArrayList<>();
    private final List<String> statuses = new ArrayList<>();
    private Tokens tokens = new Tokens(0, 0);

    RecordedReports(Lease lease) {
        this.lease = lease;
    }

    Activity open(Call.Kind kind, String name) {
        return lease.monitor.changeAndGet(() -> {
            int index = calls.size();
            lease.write(
                    kind == Call.Kind.MODEL ? "modelCall" : "toolCall", () -> calls.add(new Call(kind, name, true)));
            return () -> lease.monitor.change(() -> {
                if (lease.isHeld()) {
                    calls.set(index, new Call(kind, name, false));
                }
            });
        });
    }

    void progress(String status) {
        lease.write("progress", () -> statuses.add(status));
    }

    void addTokens(long input, long output) {
        lease.write(
                "reportTokens",
                () -> tokens = new Tokens(tokens.input() + Math.max(0, input), tokens.output() + Math.max(0, output)));
    }

    List<Call> calls() {
        return lease.monitor.read(() -> List.copyOf(calls));
    }

    List<String> statuses() {
        return lease.monitor.read(() -> List.copyOf(statuses));
    }

    Tokens tokens() {
        return lease.monitor.read(() -> tokens);
    }
}
