package dev.laneway.testgateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.command.Command;
import dev.laneway.testgateway.Plugins.OpenCommand;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommandsTest {
    private static final OpenCommand GREET =
            (caller, arguments) -> caller.sender().id() + " greets " + arguments;

    @Test
    void aCommandIsListedAndDoesNotWaitBehindARun() {
        try (TestGateway gateway = TestGateway.builder().command("greet", GREET).start()) {
            gateway.send("hello", "/greet  you all ", "/help");
            assertThat(gateway.replies().getFirst()).isEqualTo("user greets you all");
            assertThat(gateway.replies().getLast()).contains("/greet", GREET.help());
        }
    }

    @Test
    void byDefaultOnlyAdminsMayUseIt() {
        Command guarded = new Command() {
            @Override
            public String help() {
                return "Deploys";
            }

            @Override
            public String run(Caller caller, String arguments) {
                return "deployed by " + caller.sender().id();
            }
        };
        try (TestGateway gateway =
                TestGateway.builder().command("deploy", guarded).admins("ana").start()) {
            gateway.sendAs("ben", "/deploy");
            gateway.sendAs("ana", "/deploy");
            assertThat(gateway.replies()).hasSize(2).contains("deployed by ana").doesNotContain("deployed by ben");
        }
    }

    @Test
    void itRunsOnceForARepeatedMessageAndNeverForAForwardedOne() {
        AtomicInteger runs = new AtomicInteger();
        OpenCommand counting = (caller, arguments) -> "run " + runs.incrementAndGet();
        try (TestGateway gateway =
                TestGateway.builder().command("count", counting).start()) {
            InboundMessage typed = InboundMessage.direct("1", "ana", Sender.of("ana"))
                    .text("/count")
                    .build();
            gateway.receive(typed);
            gateway.receive(typed);
            gateway.receive(InboundMessage.direct("2", "ana", Sender.of("ana"))
                    .text("/count")
                    .forwardedFrom("Ben")
                    .build());
            assertThat(runs).hasValue(1);
            assertThat(gateway.agent().prompts()).singleElement().asString().contains("Ben", "/count");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultyCommandHarmsOnlyItsOwnMessage(Misbehaviour fault) {
        OpenCommand faulty = (caller, arguments) -> fault.act();
        try (TestGateway gateway = Plugins.echoing().command("faulty", faulty).start()) {
            Future<Admission> admission = gateway.beginSending("user", "/faulty");
            gateway.send("hello");
            assertThat(gateway.replies()).contains("echo hello");

            gateway.advance(Command.TIME_LIMIT);
            assertThat(admission.resultNow()).isInstanceOf(Admission.Accepted.class);
            assertThat(gateway.replies())
                    .hasSize(2)
                    .anyMatch(reply -> reply.contains("/faulty"))
                    .noneMatch(reply -> reply.contains(Misbehaviour.SECRET));
        }
    }
}
