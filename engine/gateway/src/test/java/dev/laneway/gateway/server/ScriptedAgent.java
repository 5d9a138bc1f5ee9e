package dev.laneway.gateway.server;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;

/** Answers "re: " and the texts that it was given. The first word of a turn can make it do more. */
final class ScriptedAgent implements SteerableRuntime {
    final List<String> turns = new CopyOnWriteArrayList<>();
    volatile boolean down = true;
    private final Map<String, CountDownLatch> gates = new ConcurrentHashMap<>();

    /** Lets the turn that began with this text, such as "hold a", go on. */
    void release(String text) {
        gate(text).countDown();
    }

    /** A little more than one piece. */
    static byte[] file() {
        byte[] bytes = new byte[(1 << 20) + 3];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private CountDownLatch gate(String text) {
        return gates.computeIfAbsent(text, first -> new CountDownLatch(1));
    }

    @Override
    public RunResult run(Turn turn, SteeringInbox inbox) throws Exception {
        List<TurnMessage> heard = new ArrayList<>(turn.messages());
        String first = heard.getFirst().text();
        turns.add(first);
        switch (first.split(" ", 2)[0]) {
            case "hold" -> hold(turn, first);
            case "fail" -> {
                return RunResult.failed("the script says so");
            }
            case "outage" -> {
                turn.reply().append("half");
                gate(first).await();
                if (down) {
                    throw new NotNowException("The model is overloaded.");
                }
            }
            case "silence" -> {
                return RunResult.done();
            }
            case "file" -> {
                turn.reply().sendFile(Attachment.of("plan.bin", "a/b", new byte[1]));
                return RunResult.done();
            }
            case "finish" -> {
                turn.reply().append("All of it.");
                SteeringBatch steers = inbox.await().orElseThrow();
                turn.reply().send();
                steers.confirm();
                hold(turn, first);
            }
            case "big" -> {
                return RunResult.answer("x".repeat(4 << 20));
            }
            case "send" -> {
                turn.reply().append("Here.");
                turn.reply().sendFile(Attachment.of("plan.bin", "a/b", file()));
            }
            case "ask" -> {
                Question question = Question.approval("Run it?", "ls\u202E");
                return RunResult.answer("approved "
                        + turn.ask(first.endsWith("admin") ? question.forAdmin() : question)
                                .isApproved());
            }
            case "spawn" -> turn.subagents().spawn("errand");
            case "files" -> {
                Attachment file = heard.getFirst().attachments().getFirst();
                return RunResult.answer(file.name() + " " + file.mediaType() + " " + file.bytes().length);
            }
            default -> {}
        }
        Optional<SteeringBatch> steers = inbox.poll();
        if (steers.isPresent()) {
            steers.get().confirm();
            heard.addAll(steers.get().messages());
        }
        turn.reply().replace("re: " + heard.stream().map(TurnMessage::text).collect(Collectors.joining(" + ")));
        return RunResult.done();
    }

    private void hold(Turn turn, String text) throws InterruptedException {
        Activity call = turn.toolCall("wait");
        turn.reply().append("so far");
        try (call) {
            gate(text).await();
        }
    }
}
