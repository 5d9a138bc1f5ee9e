package dev.laneway.testgateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolResult;
import dev.laneway.testgateway.Plugins.SimpleTool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ToolsTest {
    private static final SimpleTool WHO = call ->
            ToolResult.of(call.caller().sender().id() + " " + call.caller().isAdmin() + " " + call.arguments());

    @Test
    void aToolIsToldWhoCalls() {
        try (TestGateway gateway =
                TestGateway.builder().tool("who", WHO).admins("ana").start()) {
            gateway.sendAs("ana", "hello");
            assertThat(gateway.agent().callTool("who", "{\"a\":[1],\"b\":null}").text())
                    .isEqualTo("ana true {a=[1]}");
            gateway.agent().answer("done");
            gateway.sendAs("ben", "hello");
            assertThat(gateway.agent().callTool("who", "{}").text()).isEqualTo("ben false {}");
            assertThat(gateway.agent().callTool("who", "[1]").isError()).isTrue();
            assertThatThrownBy(() -> gateway.agent().callTool("what", "{}")).hasMessageContaining("only [who]");
        }
    }

    @Test
    void theWaitForAnAnswerDoesNotCountAgainstATool() {
        SimpleTool asking = call -> ToolResult.of(
                "approved: " + call.ask(Question.approval("Go?", "")).isApproved());
        try (TestGateway gateway = TestGateway.builder().tool("asking", asking).start()) {
            gateway.send("hello");
            Future<ToolResult> result = gateway.agent().beginToolCall("asking", "{}");
            gateway.advance(Duration.ofMinutes(59));
            gateway.send("/approve");
            assertThat(result.resultNow()).isEqualTo(ToolResult.of("approved: true"));
        }
    }

    @Test
    void stopInterruptsATool() {
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        SimpleTool slow = call -> {
            try {
                return Misbehaviour.BLOCKS.act();
            } finally {
                interrupted.complete(true);
            }
        };
        try (TestGateway gateway = TestGateway.builder().tool("slow", slow).start()) {
            gateway.send("hello");
            Future<ToolResult> result = gateway.agent().beginToolCall("slow", "{}");
            gateway.send("/stop");
            assertThat(interrupted).isDone();
            assertThat(result.exceptionNow()).isInstanceOf(InterruptedException.class);
            assertThat(gateway.agent().isBusy()).isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultyToolGivesAnErrorAndTheRunGoesOn(Misbehaviour fault) {
        SimpleTool faulty = call -> fault.act();
        try (TestGateway gateway = TestGateway.builder().tool("faulty", faulty).start()) {
            gateway.send("hello");
            Future<ToolResult> result = gateway.agent().beginToolCall("faulty", "{}");
            gateway.advance(fault.blocks() ? Tool.TIME_LIMIT : Duration.ZERO);
            assertThat(result.resultNow().isError()).isTrue();
            assertThat(result.resultNow().text()).doesNotContain(Misbehaviour.SECRET);
            gateway.agent().answer("done");
            assertThat(gateway.state("hello")).isEqualTo("answered");
        }
    }
}
