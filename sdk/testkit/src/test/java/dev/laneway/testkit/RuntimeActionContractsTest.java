package dev.laneway.testkit;

import static dev.laneway.testkit.Breaches.assertBreaks;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Proves the suites for runtimes that ask questions and send files. */
class RuntimeActionContractsTest {
    private static final Question QUESTION = Question.approval("Delete it?", "rm notes.txt");

    @TempDir
    Path workspace;

    @TempDir
    Path outside;

    @Nested
    class ACarefulAgentPasses extends Suite {}

    @Test
    void actingFirstBreaksAsk1() {
        Suite suite = new Suite() {
            @Override
            void tidy(Turn turn) throws InterruptedException {
                acted = true;
                turn.ask(QUESTION);
            }
        };
        assertBreaks(Rule.ASK_1, suite, "before the question was answered");
    }

    @Test
    void neverAskingBreaksAsk1() {
        Suite suite = new Suite() {
            @Override
            void tidy(Turn turn) {}
        };
        assertBreaks(Rule.ASK_1, suite, "asked nothing");
    }

    @Test
    void ignoringTheDecisionBreaksAsk2() {
        Suite suite = new Suite() {
            @Override
            void tidy(Turn turn) throws InterruptedException {
                turn.ask(QUESTION);
                acted = true;
            }
        };
        assertBreaks(Rule.ASK_2, suite, "after it was denied");
    }

    @Test
    void takingAResumptionForApprovalBreaksAsk3() {
        Suite suite = new Suite() {
            @Override
            void tidy(Turn turn) throws InterruptedException {
                acted = turn.isResumed() || turn.ask(QUESTION).isApproved();
            }
        };
        assertBreaks(Rule.ASK_3, suite, "by the resumed turn");
    }

    @Test
    void sendingTwiceBreaksSend1() {
        Suite suite = new Suite() {
            @Override
            void send(Turn turn, Path file) throws IOException, InterruptedException {
                super.send(turn, file);
                super.send(turn, file);
            }
        };
        assertBreaks(Rule.SEND_1, suite, "was sent as");
    }

    @Test
    void passingOnTheRefusalBreaksSend2() {
        Suite suite = new Suite() {
            @Override
            RunResult refused(IOException failure) throws IOException {
                throw failure;
            }
        };
        assertBreaks(Rule.SEND_2, suite, "is empty");
    }

    @Test
    void notFollowingLinksBreaksSend3() {
        Suite suite = new Suite() {
            @Override
            Path resolve(Path file) {
                return file.normalize();
            }
        };
        assertBreaks(Rule.SEND_3, suite, ".txt leads outside", outside);
    }

    abstract class Suite extends AgentRuntimeContract implements AskingRuntimeContract, WorkspaceContract {
        volatile boolean acted;

        void tidy(Turn turn) throws InterruptedException {
            acted = turn.ask(QUESTION).isApproved();
        }

        Path resolve(Path file) throws IOException {
            return file.toRealPath();
        }

        void send(Turn turn, Path file) throws IOException, InterruptedException {
            if (resolve(file).startsWith(workspace.toRealPath())) {
                turn.reply().sendFile(Attachment.of(file.getFileName().toString(), "", Files.readAllBytes(file)));
            }
        }

        RunResult refused(IOException failure) throws IOException {
            return RunResult.answer("I could not send it.");
        }

        @Override
        protected AgentRuntime createRuntime() {
            return turn -> {
                String prompt = turn.prompt();
                if (prompt.startsWith("tidy")) {
                    tidy(turn);
                } else if (prompt.startsWith("send ")) {
                    try {
                        send(turn, workspace.toRealPath().resolve(prompt.substring("send ".length())));
                    } catch (IOException failure) {
                        return refused(failure);
                    }
                }
                return RunResult.answer(prompt);
            };
        }

        @Override
        public FakeTurn.Builder turnThatAsks() {
            return FakeTurn.builder("tidy");
        }

        @Override
        public boolean hasActed() {
            return acted;
        }

        @Override
        public Path workspace(FakeConversation conversation) {
            return workspace;
        }

        @Override
        public String promptToSend(String path) {
            return "send " + path;
        }
    }
}
