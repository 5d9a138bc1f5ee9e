package dev.laneway.testgateway;

import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.tool.Tool;

/** Makes plugins from lambdas. */
final class Plugins {
    private Plugins() {}

    static TestGatewayBuilder echoing() {
        return TestGateway.builder().runtime("echo", turn -> RunResult.answer("echo " + turn.prompt()));
    }

    static ReplyFilter forReplies(Filter onReply) {
        return new ReplyFilter() {
            @Override
            public FilterResult onMessage(FilteredMessage message) {
                return FilterResult.pass(message);
            }

            @Override
            public FilterResult onReply(FilteredMessage reply) throws Exception {
                return onReply.onMessage(reply);
            }
        };
    }

    /** A tool with no arguments. */
    @FunctionalInterface
    interface SimpleTool extends Tool {
        @Override
        default String description() {
            return "Does something.";
        }
    }

    /** A command with arguments, for anybody. */
    @FunctionalInterface
    interface OpenCommand extends Command {
        @Override
        default String help() {
            return "Does something";
        }

        @Override
        default boolean takesArguments() {
            return true;
        }

        @Override
        default boolean isForAdmins() {
            return false;
        }
    }
}
