package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.background.Cron;
import dev.laneway.core.api.Task;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Requester;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.util.Optional;
import java.util.function.Function;

/** The admin's methods for what is stored besides sessions: the outbox, pairing, background tasks and cron jobs. */
final class OperatorMethods {
    private final Laneway laneway;
    private final Audience audience;

    OperatorMethods(Laneway laneway, Audience audience) {
        this.laneway = laneway;
        this.audience = audience;
    }

    void addTo(Methods methods) {
        methods.forAdmin(
                "outbox.list",
                call -> new Payload().withAll("replies", laneway.outbox().list(limit(call)), OperatorMethods::reply));
        methods.forAdmin(
                "tasks.list",
                call -> new Payload().withAll("tasks", laneway.tasks().list(limit(call)), OperatorMethods::task));
        methods.forAdmin(
                "cron.list",
                call -> new Payload().withAll("jobs", laneway.cron().list(), OperatorMethods::job));
        methods.forAdmin("pairing.list", call -> pairings());
        methods.forAdmin("queue.cancel", changing(this::cancelMessage));
        methods.forAdmin("outbox.retry", changing(this::retry));
        methods.forAdmin("tasks.cancel", changing(this::cancelTask));
        methods.forAdmin("cron.run", changing(this::runJob));
        methods.forAdmin("pairing.approve", changing(this::approve));
        methods.forAdmin("pairing.revoke", changing(this::revoke));
    }

    /** Not every change has an event of the engine, so live views are told here. */
    private Function<Call, Payload> changing(Function<Params, Payload> change) {
        return call -> {
            Payload result = change.apply(call.params());
            audience.changed();
            return result;
        };
    }

    private Payload cancelMessage(Params params) {
        Cancellation.Verdict verdict = laneway.cancel(params.number("number"), Requester.ADMIN);
        return new Payload()
                .with("cancelled", verdict == Cancellation.Verdict.CANCELLED)
                .with("reason", ChatMethods.whyNot(verdict));
    }

    private Payload retry(Params params) {
        return new Payload().with("retried", laneway.outbox().retry(params.number("id")));
    }

    private Payload cancelTask(Params params) {
        return new Payload().with("cancelled", laneway.tasks().cancel(params.number("id")));
    }

    private Payload runJob(Params params) {
        String id = params.text("id");
        return switch (laneway.cron().run(id)) {
            case Cron.Firing.Started(Task task) ->
                new Payload().with("started", true).with("task", task(task));
            case Cron.Firing.StillRunning(Task task) ->
                new Payload().with("started", false).with("task", task(task));
            case Cron.Firing.NoSuchJob none -> throw Refusal.invalid("There is no cron job " + Refusal.quote(id) + ".");
        };
    }

    private Payload pairings() {
        return new Payload()
                .withAll(
                        "pending",
                        laneway.pairing().pending(),
                        request -> person(request.route().channel(), request.sender())
                                .with("code", request.code())
                                .with("expiresAt", request.expiresAt()))
                .withAll("members", laneway.pairing().members(), OperatorMethods::member);
    }

    private Payload approve(Params params) {
        Optional<PairingAdmin.Member> member = laneway.pairing().approve(params.text("code"));
        return new Payload()
                .with("approved", member.isPresent())
                .with("member", member.map(OperatorMethods::member).orElse(null));
    }

    private Payload revoke(Params params) {
        return new Payload().with("revoked", laneway.pairing().revoke(params.text("channel"), params.text("senderId")));
    }

    private static int limit(Call call) {
        return call.params().limit(100, 10_000);
    }

    private static Payload member(PairingAdmin.Member member) {
        return person(member.channel(), member.sender()).with("approvedAt", member.approvedAt());
    }

    private static Payload person(String channel, Sender sender) {
        return new Payload()
                .with("channel", channel)
                .with("senderId", sender.id())
                .with("senderName", sender.name());
    }

    private static Payload route(Route route) {
        return new Payload()
                .with("channel", route.channel())
                .with("account", route.account())
                .with("chat", route.chat())
                .with("thread", route.thread());
    }

    private static Payload reply(OutboxItem item) {
        return route(item.route())
                .with("id", item.id())
                .with("text", Excerpts.oneLine(item.text(), Shapes.EXCERPT_LENGTH))
                .with("chunksSent", item.chunksSent())
                .with("undelivered", item.undelivered())
                .unlessEmpty("problem", item.problem())
                .with("createdAt", item.createdAt().toEpochMilli());
    }

    private static Payload task(Task task) {
        return new Payload()
                .with("id", task.id())
                .with("kind", task.kind().id())
                .with("name", task.name())
                .with("state", task.state().id())
                .with("sessionKey", task.session())
                .with(
                        "parentSessionKey",
                        task.parent() == null ? null : task.parent().session())
                .with("createdAt", task.createdAt())
                .unlessZero("startedAt", task.startedAt())
                .unlessZero("endedAt", task.endedAt())
                .unlessEmpty("detail", task.detail());
    }

    private static Payload job(Cron.JobView job) {
        return new Payload()
                .with("id", job.id())
                .with("schedule", job.schedule())
                .with("prompt", job.prompt())
                .with("deliverTo", job.deliverTo().map(OperatorMethods::route).orElse(null))
                .with("nextAt", job.next().toEpochMilli())
                .with("running", job.running().map(OperatorMethods::task).orElse(null));
    }
}
