package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.api.Task;
import dev.laneway.core.background.Cron;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin's methods for what is stored besides sessions: pairing, background tasks and cron jobs. */
final class OperatorMethods {
    private final Laneway laneway;
    private final Audience audience;

    OperatorMethods(Laneway laneway, Audience audience) {
        this.laneway = laneway;
        this.audience = audience;
    }

    void addTo(Methods methods) {
        methods.forAdmin(
                "tasks.list",
                call -> Map.of(
                        "tasks",
                        laneway.tasks().list(limit(call)).stream()
                                .map(TaskJson::of)
                                .toList()));
        methods.forAdmin(
                "cron.list",
                call -> Map.of(
                        "jobs", laneway.cron().list().stream().map(Job::of).toList()));
        methods.forAdmin("pairing.list", call -> pairings());
        methods.forAdmin("queue.cancel", changing(this::cancelMessage));
        methods.forAdmin("tasks.cancel", changing(this::cancelTask));
        methods.forAdmin("cron.run", changing(this::runJob));
        methods.forAdmin("pairing.approve", changing(this::approve));
        methods.forAdmin("pairing.deny", changing(this::deny));
        methods.forAdmin("pairing.revoke", changing(this::revoke));
    }

    private Function<Call, Object> changing(Function<Params, Object> change) {
        return changing(audience, change);
    }

    /** Not every change has an event of the engine, so live views are told here. */
    static Function<Call, Object> changing(Audience audience, Function<Params, Object> change) {
        return call -> {
            Object result = change.apply(call.params());
            audience.changed();
            return result;
        };
    }

    private Cancelled cancelMessage(Params params) {
        long number = params.number("number");
        Cancellation.Verdict verdict = params.state("seenState")
                .map(seen -> laneway.cancel(number, Requester.ADMIN, seen))
                .orElseGet(() -> Optional.of(laneway.cancel(number, Requester.ADMIN)))
                .orElse(null);
        return new Cancelled(
                verdict == Cancellation.Verdict.CANCELLED, Wire.onlyIf(verdict == null), ChatMethods.whyNot(verdict));
    }

    private Cancelled cancelTask(Params params) {
        long id = params.number("id");
        params.optionalText("seenState").ifPresent(seen -> {
            String state =
                    laneway.tasks().find(id).map(task -> task.state().id()).orElse(seen);
            if (!state.equals(seen)) {
                throw Refusal.changed("The task's state is now " + Refusal.quote(state) + ".");
            }
        });
        return new Cancelled(laneway.tasks().cancel(id), null, null);
    }

    private Firing runJob(Params params) {
        String id = params.text("id");
        params.optionalText("seenPrompt").ifPresent(seen -> {
            if (laneway.cron().list().stream()
                    .anyMatch(job -> job.id().equals(id) && !job.prompt().equals(seen))) {
                throw Refusal.changed("The job has another prompt now.");
            }
        });
        return switch (laneway.cron().run(id)) {
            case Cron.Firing.Started(Task task) -> new Firing(true, TaskJson.of(task));
            case Cron.Firing.StillRunning(Task task) -> new Firing(false, TaskJson.of(task));
            case Cron.Firing.NoSuchJob none -> throw Refusal.invalid("There is no cron job " + Refusal.quote(id) + ".");
        };
    }

    private Pairings pairings() {
        return new Pairings(
                laneway.pairing().pending().stream()
                        .map(request -> new Applicant(
                                request.route().channel(),
                                request.sender().id(),
                                request.sender().name(),
                                request.code(),
                                request.expiresAt()))
                        .toList(),
                laneway.pairing().members().stream().map(Member::of).toList());
    }

    private Approval approve(Params params) {
        try {
            laneway.setup().requireSandbox(Optional.of("this would let in somebody who is no admin"));
        } catch (SetupException unconfined) {
            throw Refusal.unavailable(String.valueOf(unconfined.getMessage()), false);
        }
        Optional<PairingAdmin.Member> member = laneway.pairing().approve(params.text("code"));
        return new Approval(member.isPresent(), member.map(Member::of).orElse(null));
    }

    private Map<String, Boolean> deny(Params params) {
        return Map.of("denied", laneway.pairing().deny(params.text("code")).isPresent());
    }

    private Map<String, Boolean> revoke(Params params) {
        return Map.of("revoked", laneway.pairing().revoke(params.text("channel"), params.text("senderId")));
    }

    private static int limit(Call call) {
        return call.params().limit(100, 10_000);
    }

    private record Cancelled(
            boolean cancelled,
            @Nullable Boolean changed,
            @Nullable String reason) {}

    private record Firing(boolean started, TaskJson task) {}

    private record Pairings(List<Applicant> pending, List<Member> members) {}

    private record Applicant(String channel, String senderId, String senderName, String code, long expiresAt) {}

    private record Approval(boolean approved, @Nullable Member member) {}

    private record Member(String channel, String senderId, String senderName, long approvedAt) {
        static Member of(PairingAdmin.Member member) {
            return new Member(
                    member.channel(), member.sender().id(), member.sender().name(), member.approvedAt());
        }
    }

    private record TaskJson(
            long id,
            String kind,
            String name,
            String state,
            String sessionKey,
            @Nullable String parentSessionKey,
            long createdAt,
            @Nullable Long startedAt,
            @Nullable Long endedAt,
            @Nullable String detail) {
        static TaskJson of(Task task) {
            return new TaskJson(
                    task.id(),
                    task.kind().id(),
                    task.name(),
                    task.state().id(),
                    task.session(),
                    task.parent() == null ? null : task.parent().session(),
                    task.createdAt(),
                    Wire.unlessZero(task.startedAt()),
                    Wire.unlessZero(task.endedAt()),
                    Wire.unlessEmpty(task.detail()));
        }
    }

    private record Destination(
            String channel,
            String account,
            String chat,
            @Nullable String thread) {}

    private record Job(
            String id,
            String schedule,
            String prompt,
            @Nullable Destination deliverTo,
            long nextAt,
            @Nullable TaskJson running) {
        static Job of(Cron.JobView job) {
            return new Job(
                    job.id(),
                    job.schedule(),
                    job.prompt(),
                    job.deliverTo()
                            .map(to -> new Destination(to.channel(), to.account(), to.chat(), to.thread()))
                            .orElse(null),
                    job.next().toEpochMilli(),
                    job.running().map(TaskJson::of).orElse(null));
        }
    }
}
