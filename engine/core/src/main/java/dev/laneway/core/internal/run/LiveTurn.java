package dev.laneway.core.internal.run;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Excerpts;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.Subagents;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What a runtime sees of a {@link LiveRun}. */
final class LiveTurn implements Turn {
    private static final int NAME_LENGTH = 200;

    private final LiveRun run;
    private final StreamedReply reply;
    private final ConversationState state;
    private final CompletableFuture<Void> aborted;
    private final RunQuestions questions;
    private final RunServices services;
    private final List<TurnMessage> messages;

    LiveTurn(
            LiveRun run,
            StreamedReply reply,
            ConversationState state,
            CompletableFuture<Void> aborted,
            RunQuestions questions,
            RunServices services) {
        this.questions = questions;
        this.run = run;
        this.reply = reply;
        this.state = state;
        this.aborted = aborted;
        this.services = services;
        List<TurnMessage> asked = new ArrayList<>(run.firstMessages());
        if (run.launch().record().launches() > 1) {
            asked.add(Prompts.resumeNote(run.launch().record()));
        }
        messages = List.copyOf(asked);
    }

    @Override
    public String id() {
        return conversationId() + "-" + run.runId().number();
    }

    @Override
    public String conversationId() {
        return run.launch().record().conversation();
    }

    @Override
    public Route route() {
        return run.launch().lead().route();
    }

    @Override
    public List<TurnMessage> messages() {
        return messages;
    }

    @Override
    public boolean isResumed() {
        return run.launch().record().launches() > 1;
    }

    @Override
    public Reply reply() {
        return reply;
    }

    /** Starting a model call is no progress, or a runtime that retries for ever would look alive. */
    @Override
    public Activity modelCall(String model) {
        run.fence.beforeCall();
        String name = Excerpts.oneLine(mask(model), NAME_LENGTH);
        RunProgress.Call call = run.progress().begin("model call " + name);
        publish(EngineEvent.RunActivity.Kind.MODEL_STARTED, name);
        return () -> {
            if (run.progress().end(call)) {
                publish(EngineEvent.RunActivity.Kind.MODEL_ENDED, name);
            }
        };
    }

    @Override
    public Activity toolCall(String tool) {
        run.fence.beforeCall();
        String name = Excerpts.oneLine(mask(tool), NAME_LENGTH);
        run.calledTool();
        reply.showAll();
        RunProgress.Call call = run.progress().begin("tool call " + name);
        progressed(EngineEvent.RunActivity.Kind.TOOL_STARTED, name);
        return () -> {
            if (run.progress().end(call)) {
                progressed(EngineEvent.RunActivity.Kind.TOOL_ENDED, name);
            }
        };
    }

    @Override
    public void progress(String status) {
        // A model may have written it, and no filter sees it.
        String shown = reply.isFiltered() ? "" : Excerpts.oneLine(mask(status), NAME_LENGTH);
        run.progress().reported(shown);
        progressed(EngineEvent.RunActivity.Kind.STATUS, shown);
    }

    @Override
    public void reportTokens(long input, long output) {
        run.meter().countTokens(input, output);
    }

    @Override
    public ConversationState state() {
        return state;
    }

    @Override
    public Subagents subagents() {
        return run.subagents();
    }

    @Override
    public List<OfferedTool> tools() {
        return services.tools.offered(this, run.launch().lead().agent(), run.caller::get, run.fence::await);
    }

    @Override
    public Decision ask(Question question) throws InterruptedException {
        return questions.ask(question);
    }

    @Override
    public String mask(String text) {
        return services.masking.of(text);
    }

    @Override
    public boolean isAborted() {
        return aborted.isDone();
    }

    @Override
    public void onAbort(Runnable action) {
        ClassLoader loader = action.getClass().getClassLoader();
        CompletableFuture<Void> unused = aborted.thenRun(() -> services.threads.startVirtual("Abort", () -> {
            Thread.currentThread().setContextClassLoader(loader);
            action.run();
        }));
    }

    private void progressed(EngineEvent.RunActivity.Kind kind, String name) {
        if (!isAborted()) {
            run.progress().progressed();
        }
        publish(kind, name);
    }

    private void publish(EngineEvent.RunActivity.Kind kind, String name) {
        reply.publish(new EngineEvent.RunActivity(run.session(), run.runId(), kind, name));
    }
}
