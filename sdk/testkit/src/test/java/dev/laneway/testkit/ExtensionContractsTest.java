package dev.laneway.testkit;

import static dev.laneway.testkit.Breaches.assertBreaks;
import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.command.Command;
import dev.laneway.sdk.event.Event;
import dev.laneway.sdk.event.Listener;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.sdk.filter.ReplyFilter;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.tool.Tool;
import dev.laneway.sdk.tool.ToolCall;
import dev.laneway.sdk.tool.ToolResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Proves the suites for filters, tools, commands and listeners. */
class ExtensionContractsTest {
    private static final String HANG = "hang";
    private static final String SCHEMA = """
            {"type": "object", "required": ["city"],
             "properties": {"city": {"type": "string"}, "unit": {"type": "string", "enum": ["C", "F"]}}}""";

    private final CompletableFuture<String> testEnded = new CompletableFuture<>();
    private final Semaphore onlyOne = new Semaphore(1);
    private Duration patience = Monitor.PATIENCE;

    @AfterEach
    void releaseDeafCalls() {
        testEnded.complete("over");
    }

    @Nested
    class ASoundFilterPasses extends FilterSuite {}

    @Nested
    class ASoundToolPasses extends ToolSuite {}

    @Nested
    class ASoundCommandPasses extends CommandSuite {}

    @Nested
    class ASoundListenerPasses extends ListenerContract {
        @Override
        protected Listener createListener() {
            return new ArrayList<Event>()::add;
        }
    }

    @Test
    void aReplyFilterThatNeedsTextBreaksFilter1() {
        FilterContract suite = new FilterContract() {
            @Override
            protected Filter createFilter() {
                return new ReplyFilter() {
                    @Override
                    public FilterResult onMessage(FilteredMessage message) {
                        return FilterResult.pass(message);
                    }

                    @Override
                    public FilterResult onReply(FilteredMessage reply) {
                        return FilterResult.pass(reply.withText(reply.text().substring(1)));
                    }
                };
            }
        };
        assertBreaks(Rule.FILTER_1, suite, "StringIndexOutOfBounds");
    }

    @Test
    void aSharedBufferBreaksFilter2() {
        List<String> buffer = new CopyOnWriteArrayList<>();
        FilterSuite suite = new FilterSuite() {};
        suite.work = text -> buffer.add(work(text)) ? buffer.toString() : "";
        assertBreaks(Rule.FILTER_2, suite, "another message's text");
    }

    @Test
    void oneAtATimeBreaksFilter2Tool3AndCommand3() {
        patience = Breaches.SHORT_PATIENCE;
        assertEachBreaks(this::oneAtATime, Rule.FILTER_2, Rule.TOOL_3, Rule.COMMAND_3, "next to one that waits");
    }

    @Test
    void ignoringAnInterruptBreaksFilter3Tool4AndCommand4() {
        patience = Breaches.SHORT_PATIENCE;
        assertEachBreaks(text -> testEnded.join(), Rule.FILTER_3, Rule.TOOL_4, Rule.COMMAND_4, "still ran");
    }

    @Test
    void aSchemaOfAnotherTypeBreaksTool1() {
        ToolSuite suite = new ToolSuite() {};
        suite.schema = "{\"type\": \"string\"}";
        assertBreaks(Rule.TOOL_1, suite, "not object");
    }

    @Test
    void trustingTheArgumentsBreaksTool2() {
        ToolSuite suite = new ToolSuite() {};
        suite.fits = arguments -> true;
        assertBreaks(Rule.TOOL_2, suite, "{} made it throw");
        suite.fits = arguments -> arguments.containsKey("city");
        assertBreaks(Rule.TOOL_2, suite, "{\"city\":{\"no\":\"text\"}} gave");
        suite.fits = arguments -> arguments.get("city") instanceof String && !(arguments.get("unit") instanceof Map);
        assertBreaks(Rule.TOOL_2, suite, "\"unit\":\"word");
    }

    @Test
    void twoLinesOfHelpBreakCommand1() {
        CommandSuite suite = new CommandSuite() {};
        suite.help = "Repeats\nyour text";
        assertBreaks(Rule.COMMAND_1, suite, "help() is");
    }

    @Test
    void aBlankReplyBreaksCommand2() {
        CommandSuite suite = new CommandSuite() {};
        suite.work = text -> text;
        assertBreaks(Rule.COMMAND_2, suite, "\"\" got no reply");
    }

    @Test
    void refusingAnUnknownEventBreaksListen1() {
        Listener strict =
                event -> Contract.require(event.getClass().getEnclosingClass() == Event.class, "unknown type");
        assertBreaks(Rule.LISTEN_1, listening(strict), "unknown type");
    }

    @Test
    void expectingEachBeginningBreaksListen2() {
        Map<String, Instant> begun = new ConcurrentHashMap<>();
        Listener timing = event -> {
            if (event instanceof Event.RunStarted started) {
                begun.put(started.runId(), started.time());
            } else if (event instanceof Event.RunEnded ended) {
                requireNonNull(begun.remove(ended.runId()));
            }
        };
        assertBreaks(Rule.LISTEN_2, listening(timing), "RunEnded");
    }

    @Test
    void closingOnceBreaksListen3() {
        Listener once = new Listener() {
            @Override
            public void onEvent(Event event) {}

            @Override
            public void close() {
                Contract.require(onlyOne.tryAcquire(), "already closed");
            }
        };
        assertBreaks(Rule.LISTEN_3, listening(once), "already closed");
    }

    private void assertEachBreaks(Work broken, Rule ofFilter, Rule ofTool, Rule ofCommand, String detail) {
        FilterSuite filter = new FilterSuite() {};
        ToolSuite tool = new ToolSuite() {};
        CommandSuite command = new CommandSuite() {};
        filter.work = broken;
        tool.work = broken;
        command.work = broken;
        assertBreaks(ofFilter, filter, detail);
        assertBreaks(ofTool, tool, detail);
        assertBreaks(ofCommand, command, detail);
    }

    private static String work(String text) throws InterruptedException {
        if (text.equals(HANG)) {
            new CountDownLatch(1).await();
        }
        return "Done: " + text;
    }

    private String oneAtATime(String text) throws InterruptedException {
        onlyOne.acquire();
        try {
            return work(text);
        } finally {
            onlyOne.release();
        }
    }

    private static ListenerContract listening(Listener listener) {
        return new ListenerContract() {
            @Override
            protected Listener createListener() {
                return listener;
            }
        };
    }

    interface Work {
        String on(String text) throws InterruptedException;
    }

    abstract class FilterSuite extends FilterContract {
        Work work = ExtensionContractsTest::work;

        @Override
        protected Filter createFilter() {
            return message -> FilterResult.pass(message.withText(work.on(message.text())));
        }

        @Override
        protected Optional<FilteredMessage> endlessMessage() {
            return Optional.of(new FilteredMessage(Callers.user("ana"), HANG, List.of()));
        }

        @Override
        protected Duration patience() {
            return patience;
        }
    }

    abstract class ToolSuite extends ToolContract {
        Work work = ExtensionContractsTest::work;
        String schema = SCHEMA;
        Predicate<Map<String, Object>> fits = arguments -> arguments.get("city") instanceof String
                && Set.<Object>of("C", "F").contains(arguments.getOrDefault("unit", "C"));

        @Override
        protected Tool createTool() {
            return new Tool() {
                @Override
                public String description() {
                    return "Tells the weather.";
                }

                @Override
                public String inputSchema() {
                    return schema;
                }

                @Override
                public ToolResult call(ToolCall call) throws InterruptedException {
                    return fits.test(call.arguments())
                                    && call.ask(Question.approval("May I?", "")).isApproved()
                            ? ToolResult.of(work.on(call.arguments().get("city").toString()))
                            : ToolResult.error("city must be a text, and unit C or F");
                }
            };
        }

        @Override
        protected String exampleArguments() {
            return "{\"city\": \"Oslo\"}";
        }

        @Override
        protected Optional<String> endlessArguments() {
            return Optional.of("{\"city\": \"" + HANG + "\"}");
        }

        @Override
        protected Duration patience() {
            return patience;
        }
    }

    abstract class CommandSuite extends CommandContract {
        Work work = ExtensionContractsTest::work;
        String help = "Repeats your text";

        @Override
        protected Command createCommand() {
            return new Command() {
                @Override
                public String help() {
                    return help;
                }

                @Override
                public String run(Caller caller, String arguments) throws InterruptedException {
                    return work.on(arguments);
                }
            };
        }

        @Override
        protected Optional<String> endlessArguments() {
            return Optional.of(HANG);
        }

        @Override
        protected Duration patience() {
            return patience;
        }
    }
}
